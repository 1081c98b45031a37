import { DAY_MS, MINUTE_MS, PendingForecasts } from '@prescale/core';
import { Feature, Seasonal } from '../features/layout.js';
import type { Tape } from '../features/tape.js';

/** The features that could each be a forecast by themselves. */
const CANDIDATES = [
  Feature.last,
  Feature.levels + 1,
  Feature.levels + 3,
  Feature.hourly,
  Feature.narrow + Seasonal.yesterdayRise,
  Feature.narrow + Seasonal.medianRise,
  Feature.narrow + Seasonal.highestRise,
  Feature.wide + Seasonal.lastWeekRise,
  Feature.wide + Seasonal.similarRise,
  Feature.wide + Seasonal.medianGap,
];
const HALF_LIFE_MS = 3 * DAY_MS;
/** Neighbouring forecasts say nearly the same, so only one in this time is followed up. */
const EVERY_MS = 3 * MINUTE_MS;
const TAIL_MARKS = [1, 2, 4];

// A note of one forecast origin: its base, its volatility, and then the candidates.
const NOTE = 2 + CANDIDATES.length;
// Fading sums over the changes that came, and then five for each candidate.
const [COUNT, SUM, SIZE, SQUARE, RISE_SQUARE, TAILS] = [0, 1, 2, 3, 4, 5];
const PER_CANDIDATE_AT = TAILS + TAIL_MARKS.length;
const SUMS = PER_CANDIDATE_AT + 5 * CANDIDATES.length;

/**
 * How well each feature has foretold this series at one horizon, and how heavy the tail of its changes is.
 * From this a network that has never seen the series knows what to trust.
 */
export class TrackRecord {
  private readonly every: number;
  private readonly fade: number;
  /** By the number of the note, as most steps have none. */
  private readonly notes: PendingForecasts;
  private readonly sums = new Float64Array(SUMS);

  constructor(
    stepMs: number,
    private readonly horizon: number,
  ) {
    this.every = Math.ceil(EVERY_MS / stepMs);
    this.fade = 0.5 ** ((this.every * stepMs) / HALF_LIFE_MS);
    this.notes = new PendingForecasts(Math.ceil(horizon / this.every), NOTE, Float32Array);
  }

  visit(tape: Tape): void {
    tape.array(this.notes.values);
    tape.array(this.sums);
  }

  isNoted(position: number): boolean {
    return position >= 0 && position % this.every === 0;
  }

  /** `base` is NaN in a gap. */
  note(position: number, base: number, features: Float32Array): void {
    const notes = this.notes.values;
    const at = this.notes.add(position / this.every);
    notes[at] = base;
    notes[at + 1] = (features[Feature.volatilities + 1]! + features[Feature.volatilities + 2]!) / 2;
    for (let k = 0; k < CANDIDATES.length; k++) notes[at + 2 + k] = features[CANDIDATES[k]!]!;
  }

  /** Scores the note that was made one horizon before `position`, if one was. */
  settle(position: number, root: number): void {
    const at = this.isNoted(position - this.horizon)
      ? this.notes.take((position - this.horizon) / this.every)
      : undefined;
    if (at === undefined) return;
    const { sums, fade } = this;
    const notes = this.notes.values;
    const change = root - notes[at]!;
    if (Number.isNaN(change)) return;
    const size = Math.abs(change);
    const sign = Math.sign(change);
    for (let i = 0; i < SUMS; i++) sums[i]! *= fade;
    sums[COUNT]!++;
    sums[SUM]! += change;
    sums[SIZE]! += size;
    sums[SQUARE]! += change * change;
    if (change > 0) sums[RISE_SQUARE]! += change * change;
    for (let k = 0; k < TAIL_MARKS.length; k++) if (change > TAIL_MARKS[k]! * notes[at + 1]!) sums[TAILS + k]!++;
    for (let k = 0, i = PER_CANDIDATE_AT; k < CANDIDATES.length; k++, i += 5) {
      const candidate = notes[at + 2 + k]!;
      sums[i]! += Math.abs(candidate);
      sums[i + 1]! += size - Math.abs(change - candidate);
      sums[i + 2]! += sign * candidate;
      sums[i + 3]! += candidate * candidate;
      sums[i + 4]! += candidate * change;
    }
  }

  /** Writes the record as inputs, each of the order of 1, and 0 where there is no evidence. */
  describe(scale: number, out: Float32Array, at: number): void {
    const { sums } = this;
    const count = sums[COUNT]!;
    const size = sums[SIZE]!;
    const square = sums[SQUARE]!;
    out[at++] = (4 * sums[SUM]!) / size || 0;
    out[at++] = 4 * (0.7 - size / Math.sqrt(square * count)) || 0;
    out[at++] = 4 * (sums[RISE_SQUARE]! / square - 0.5) || 0;
    out[at++] = 4 * (size / (size + scale * count) - 0.5) || 0;
    for (let k = 0; k < TAIL_MARKS.length; k++) out[at++] = 5 * Math.sqrt(sums[TAILS + k]! / count) - 1 || 0;
    for (let i = PER_CANDIDATE_AT; i < SUMS; i += 5) {
      // A little of the change's own size is added, so that a candidate that is seldom set earns no verdict.
      const its = sums[i]! + 0.01 * size;
      out[at++] = (2 * sums[i + 1]!) / its || 0;
      out[at++] = (2 * sums[i + 2]!) / its || 0;
      out[at++] = Math.max(-1, Math.min(2, sums[i + 4]! / (sums[i + 3]! + 0.002 * square))) || 0;
    }
  }
}
