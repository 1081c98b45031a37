import type { LatencyLimits } from '../../contracts/servers.js';
import type { Outcomes } from '../../simulate/serving/meter.js';
import { Misses } from '../../simulate/serving/misses.js';

const FIELDS = 5;
const PAGE = 4096 * FIELDS;

/** Keeps the times of each request from `firstStep` on, so that a check can name any limit afterwards. */
export class OutcomeLog implements Outcomes {
  private readonly pages: Float32Array[] = [];
  private length = 0;

  constructor(private readonly firstStep: number) {}

  add(step: number, weight: number, firstTokenMs: number, perTokenMs: number, latencyMs: number): void {
    if (step < this.firstStep) return;
    if (this.length % PAGE === 0) this.pages.push(new Float32Array(PAGE));
    this.pages.at(-1)!.set([step - this.firstStep, weight, firstTokenMs, perTokenMs, latencyMs], this.length % PAGE);
    this.length += FIELDS;
  }

  /** For each of so many steps, the share of its requests that passed a limit or gave up. */
  sharesMissing(limits: LatencyLimits, steps: number): Float64Array {
    const misses = new Misses(steps, limits);
    for (const [index, page] of this.pages.entries()) {
      const used = Math.min(PAGE, this.length - index * PAGE);
      for (let i = 0; i < used; i += FIELDS)
        misses.add(page[i]!, page[i + 1]!, page[i + 2]!, page[i + 3]!, page[i + 4]!);
    }
    return misses.among(new Float64Array(steps).fill(1));
  }
}
