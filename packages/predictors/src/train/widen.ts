import { type BiLstmWeights, layoutFor, type TensorName, widthsFor } from '../bi-lstm/shape.js';

/** Adds inputs for those of `names` that the network lacks. Their weights are 0, so no forecast changes. */
export function widen({ sides: old, values }: BiLstmWeights, names: readonly string[]): BiLstmWeights {
  const sides = [...new Set([...old, ...names])];
  const [from, to] = [layoutFor(old.length), layoutFor(sides.length)];
  const wider = new Float32Array(to.length);
  for (const name of Object.keys(from.slots) as TensorName[]) {
    const { at, length } = from.slots[name];
    // The gates have a run of terms for each quantile, and each run grows. Any other tensor grows at its end.
    const isGates = name === 'gates' || name === 'gateBias';
    const [run, widerRun] = isGates ? [widthsFor(old.length).terms, widthsFor(sides.length).terms] : [length, 0];
    for (let i = 0; i < length / run; i++) {
      wider.set(values.subarray(at + i * run, at + (i + 1) * run), to.slots[name].at + i * widerRun);
    }
  }
  return { sides, values: wider };
}
