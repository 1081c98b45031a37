import type { Tape } from '../features/tape.js';

const KEPT = 576;
/** Once there are plenty, the margins wait for this many new errors. */
const RENEW_EVERY = 24;

/** The newest errors of a forecast at one horizon, and the margins that they give its quantiles. */
export class PastErrors {
  private readonly errors = new Float32Array(KEPT + RENEW_EVERY);
  private count = 0;
  /** Sorting is the costly part, so it is done only for margins that are asked for. A replay asks for none. */
  private measured: { count: number; margins: number[] } | undefined;

  constructor(private readonly quantiles: readonly number[]) {}

  add(error: number): void {
    this.errors[this.count++ % this.errors.length] = error;
  }

  visit(tape: Tape): void {
    this.count = tape.number(this.count);
    tape.array(this.errors);
  }

  /** How far above the forecast each quantile lies. */
  get margins(): readonly number[] {
    const count = this.count > 4 * RENEW_EVERY ? this.count - (this.count % RENEW_EVERY) : this.count;
    if (this.measured?.count !== count) this.measured = { count, margins: this.measure(count) };
    return this.measured.margins;
  }

  /** The margins as of the first `count` errors. */
  private measure(count: number): number[] {
    const { errors } = this;
    const sorted = new Float32Array(Math.min(count, KEPT));
    for (let i = 0; i < sorted.length; i++) sorted[i] = errors[(count - 1 - i) % errors.length]!;
    sorted.sort();
    const quantileOf = (q: number): number => Math.max(0, sorted[Math.floor((sorted.length - 1) * q)] ?? 0);
    return this.quantiles.map((q) => (q > 0.5 ? quantileOf(q) : 0));
  }
}
