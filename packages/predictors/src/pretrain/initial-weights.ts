import type { Random } from '@prescale/core/simulate';
import { Feature } from '../features/layout.js';
import { layoutFor, LSTM_INPUTS, PATCH, QUANTILES, UNITS, widthsFor } from '../bi-lstm/shape.js';

/** Random weights that forecast no change, with a band of a few scales above it. */
export function initialWeights(random: Random): Float32Array {
  const { slots, length } = layoutFor(0);
  const weights = new Float32Array(length);
  const spreads = { lstm: 0.2, shared: 0.08, horizon: 0.08, hidden: 0.1, gates: 0.001 };
  for (const [name, spread] of Object.entries(spreads)) {
    const slot = slots[name as keyof typeof spreads];
    for (let i = 0; i < slot.length; i++) weights[slot.at + i] = spread * random.normal();
  }
  // Forget gates start open, so that the far end of the sequence is heard from the first batch on.
  for (const direction of [0, 1]) {
    const forgetBias = slots.lstm.at + (direction * LSTM_INPUTS + PATCH) * 4 * UNITS + UNITS;
    weights.fill(1, forgetBias, forgetBias + UNITS);
  }
  for (let q = 1; q < QUANTILES.length; q++)
    weights[slots.gateBias.at + q * widthsFor(0).terms + Feature.count + 1] = 0.6;
  return weights;
}
