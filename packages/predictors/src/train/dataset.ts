import type { History, ModelSpec } from '@prescale/core';
import { Encoder, type InputsAt } from '../bi-lstm/encoder.js';
import { PATCH, PATCHES, widthsFor } from '../bi-lstm/shape.js';
import { rootAt } from '../features/root-at.js';
import { Tracker } from '../features/tracker.js';

/** Where the parts of one example lie in its row. An example is one forecast origin, with all its horizons. */
export interface RowLayout extends InputsAt {
  /** For each horizon, the change that came, in scales. */
  targets: number;
  /** For each horizon, how much it counts: 0 if the change is not known. */
  importances: number;
  length: number;
}

export function rowLayout(horizons: number, sides: number): RowLayout {
  const widths = widthsFor(sides);
  const shared = PATCHES * PATCH;
  const horizonsAt = shared + widths.shared;
  const terms = horizonsAt + horizons * widths.horizon;
  const targets = terms + horizons * widths.terms;
  const importances = targets + horizons;
  return { sequence: 0, shared, horizons: horizonsAt, terms, targets, importances, length: importances + horizons };
}

/** The most that one example may count for, against a usual 1. */
const MOST_IMPORTANT = 6;

/** Makes an example of each of the `origins`, which are rising steps. None sees a value past its own step. */
export function encodeExamples(
  history: History,
  spec: Omit<ModelSpec, 'quantiles'>,
  sides: readonly string[],
  origins: readonly number[],
): Float32Array[] {
  const encoder = new Encoder(spec, new Tracker(spec, history.first), sides);
  const { horizons, recent } = encoder.tracker;
  const layout = rowLayout(horizons.length, sides.length);
  const block = new Float32Array(origins.length * layout.length);
  const rows: Float32Array[] = [];

  for (const origin of origins) {
    encoder.advance(history, origin);
    const { scale } = encoder;
    if (!(scale > 0)) continue;
    const row = block.subarray(rows.length * layout.length, (rows.length + 1) * layout.length);
    encoder.encode(history, row, layout);
    horizons.forEach((horizon, h) => {
      const change = rootAt(history, origin + horizon) - recent.base;
      row[layout.targets + h] = change / scale || 0;
      // An error costs replicas in the unit of demand, so busy and volatile times matter more. The root tempers that.
      row[layout.importances + h] = Number.isNaN(change) ? 0 : Math.sqrt(scale * (recent.base + scale));
    });
    rows.push(row);
  }
  for (let h = 0; h < horizons.length; h++) balance(rows, layout.targets + h, layout.importances + h);
  return rows;
}

/** Scales the importances so that forecasting no change has a mean loss of about 1, whatever the series. */
function balance(rows: readonly Float32Array[], target: number, importance: number): void {
  let loss = 0;
  for (const row of rows) loss += row[importance]! * Math.max(0.2, Math.min(Math.abs(row[target]!), 50));
  for (const row of rows) row[importance] = Math.min(MOST_IMPORTANT, (row[importance]! * rows.length) / loss || 0);
}
