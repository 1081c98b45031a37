import { createHistory, MINUTE_MS } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import { PER_SIDE, widthsFor } from '../bi-lstm/shape.js';
import { encodeExamples, type RowLayout, rowLayout } from './dataset.js';
import type { Stretch } from './stretches.js';

/** From the nearest horizon that a loop asks for to the furthest. The network interpolates between them. */
const HORIZON_MINUTES = [2, 5, 10, 15, 20, 25, 30, 40, 50, 60, 90, 120, 180, 300, 420];
/** A model forecasts from its fifth value on. */
const FIRST_ORIGIN = 4;

/** The examples of one stretch of a trace, each with every horizon. */
export class Examples {
  readonly horizonsMs: readonly number[];
  readonly layout: RowLayout;
  readonly rows: readonly Float32Array[];

  constructor(
    { trace, timezone }: { trace: Trace; timezone: string },
    readonly sides: readonly string[],
    { from, to }: Stretch,
    most: number,
  ) {
    const { stepMs } = trace;
    this.horizonsMs = [
      ...new Set(HORIZON_MINUTES.map((minutes) => Math.ceil((minutes * MINUTE_MS) / stepMs) * stepMs)),
    ];
    this.layout = rowLayout(this.horizonsMs.length, sides.length);
    // The history ends with the stretch, so a later value can be neither an input nor a target.
    const history = createHistory({ ...trace, length: to });
    const known: number[] = [];
    for (let t = Math.max(from, FIRST_ORIGIN); t < to; t++) if (trace.values[t]! >= 0) known.push(history.first + t);
    const count = Math.min(most, known.length);
    const origins = Array.from({ length: count }, (_, i) => known[Math.floor((i * known.length) / count)]!);
    this.rows = encodeExamples(history, { stepMs, horizonsMs: this.horizonsMs, timezone }, sides, origins);
  }

  /** A copy of a row with only the horizons at these indexes, and as if the side signals at `missing` were. */
  select(row: Float32Array, horizons: readonly number[], missing: readonly number[]): Float32Array {
    const [from, to] = [this.layout, rowLayout(horizons.length, this.sides.length)];
    const [plain, widths] = [widthsFor(0), widthsFor(this.sides.length)];
    const parts = { horizons: widths.horizon, terms: widths.terms, targets: 1, importances: 1 };
    const copy = new Float32Array(to.length);
    copy.set(row.subarray(0, from.horizons));
    for (const [part, width] of Object.entries(parts) as [keyof typeof parts, number][]) {
      horizons.forEach((h, i) => {
        copy.set(row.subarray(from[part] + h * width, from[part] + (h + 1) * width), to[part] + i * width);
      });
    }
    const sidesAt = [to.shared + plain.shared, ...horizons.map((_, i) => to.terms + i * widths.terms + plain.terms)];
    for (const at of sidesAt) for (const k of missing) copy.fill(0, at + k * PER_SIDE, at + (k + 1) * PER_SIDE);
    return copy;
  }
}
