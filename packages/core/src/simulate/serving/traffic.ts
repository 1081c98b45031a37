import { SECOND_MS } from '../../time/duration.js';
import { createRandom, type Random } from '../random.js';
import type { Engine } from './engine.js';
import type { Request } from './request.js';
import type { FilledTrace, ServingTrace } from './serving-trace.js';

/** A part of a step, in milliseconds from the start of the trace. Before the first step, `step` is -1. */
export interface Slice {
  readonly step: number;
  readonly from: number;
  readonly to: number;
}

/** Lengths are picked from so many drawn at the start, which is several times quicker than drawing each. */
const LENGTHS = 8192;
/** Above this mean, a Poisson count is as good as normal. */
const MANY = 60;
const HIGHEST_CHANCE = 1 - 2 ** -32;

/** Draws a trace's requests. How many arrive has its own stream of chance, so it is the same for every scaler. */
export class Traffic {
  private readonly counts: Random;
  private readonly details: Random;
  private readonly lengths: Float64Array;
  private owed = 0;

  constructor(
    private readonly trace: ServingTrace,
    private readonly filled: FilledTrace,
    private readonly role: Engine['role'],
    seed: number,
  ) {
    this.counts = createRandom(seed);
    this.details = createRandom(this.counts.uniform() * 2 ** 32);
    const sigma = Math.sqrt(Math.log1p((trace.spread ?? 0.5) ** 2));
    const drawn = new Float64Array(LENGTHS).map(() => Math.exp(sigma * this.details.normal()));
    const mean = drawn.reduce((sum, length) => sum + length) / LENGTHS;
    this.lengths = drawn.map((length) => length / mean).sort();
  }

  /** How many reach the whole fleet. */
  count({ step, from, to }: Slice): number {
    const mean = (this.filled.rate[Math.max(0, step)]! * (to - from)) / SECOND_MS;
    if (!this.trace.evenlySpaced) return poisson(mean, this.counts);
    const count = Math.floor((this.owed += mean));
    this.owed -= count;
    return count;
  }

  /** A seed for `draw`. */
  nextLuck(): number {
    return this.details.uniform() * 2 ** 32;
  }

  /**
   * Those that reach one replica, oldest first. With the same `luck`, the `opposite` has a short gap or length for each
   * long one. Either is as likely as any other draw, and most of their noise cancels in a sum.
   */
  draw({ step, from, to }: Slice, count: number, weight: number, luck = this.nextLuck(), opposite = false): Request[] {
    const { filled, role, lengths } = this;
    const at = Math.max(0, step);
    const cachedShare = Math.min(1, filled.cached[at]! / filled.input[at]! || 0);
    const random = createRandom(luck);
    const chance = (): number => (opposite ? HIGHEST_CHANCE - random.uniform() : random.uniform());
    const length = (mean: number): number => Math.max(1, Math.round(mean * lengths[Math.floor(chance() * LENGTHS)]!));
    const requests: Request[] = [];
    for (const arrivesAt of this.times(from, to, count, chance)) {
      const input = length(filled.input[at]!);
      const output = role === 'prefill' ? 1 : length(filled.output[at]!);
      // Its first token came from elsewhere, so a wait here delays the second.
      const made = role === 'decode' ? 1 : 0;
      const firstTokenAt = role === 'decode' ? arrivesAt : NaN;
      const cached = Math.floor(input * cachedShare);
      requests.push({ step, arrivesAt, weight, input, cached, output, made, firstTokenAt });
    }
    return requests;
  }

  /** Random gaps that are stretched to fill the span give uniform times, already in order. */
  private times(from: number, to: number, count: number, chance: () => number): number[] {
    const times: number[] = [];
    const gap = (): number => (this.trace.evenlySpaced ? 1 : -Math.log(1 - chance()));
    let sum = 0;
    for (let i = 0; i < count; i++) times.push((sum += gap()));
    if (!this.trace.evenlySpaced) sum += gap();
    for (let i = 0; i < count; i++) times[i] = from + (to - from) * (times[i]! / sum);
    return times;
  }
}

function poisson(mean: number, random: Random): number {
  if (mean > MANY) return Math.max(0, Math.round(mean + Math.sqrt(mean) * random.normal()));
  let count = 0;
  for (let left = random.uniform() * Math.exp(mean); left > 1; left *= random.uniform()) count++;
  return count;
}
