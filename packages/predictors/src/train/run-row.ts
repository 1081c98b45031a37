import type { Network } from '../bi-lstm/network.js';
import { QUANTILES } from '../bi-lstm/shape.js';
import type { RowLayout } from './dataset.js';

/** What the network that forecasts makes of an example: a row of `QUANTILES` for each horizon, until its next run. */
export function runRow(network: Network, row: Float32Array, layout: RowLayout): Float32Array {
  const { heap, inputs, outputs } = network;
  const horizons = layout.importances - layout.targets;
  heap.set(row.subarray(layout.sequence, layout.shared), inputs.sequence);
  heap.set(row.subarray(layout.shared, layout.horizons), inputs.shared);
  heap.set(row.subarray(layout.horizons, layout.terms), inputs.horizons);
  heap.set(row.subarray(layout.terms, layout.targets), inputs.terms);
  network.run(horizons);
  return heap.subarray(outputs, outputs + horizons * QUANTILES.length);
}
