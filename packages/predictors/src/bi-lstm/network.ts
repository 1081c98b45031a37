import { createKernel } from '../kernel/create-kernel.js';
import type { Kernel } from '../kernel/kernel.js';
import type { InputsAt } from './encoder.js';
import { FIRST_LAYER, layoutFor, LSTM_INPUTS, PATCH, PATCHES, QUANTILES, SECOND_LAYER, UNITS } from './shape.js';
import { type BiLstmWeights, type Widths, widthsFor } from './shape.js';

export const MOST_HORIZONS = 24;

/**
 * The forward pass, in one heap that holds the weights, the inputs and every layer, so that it allocates nothing.
 * All models with the same weights share it: a forecast runs to its end without yielding.
 */
export class Network {
  readonly heap: Float32Array;
  /** Where the inputs go before `run`. */
  readonly inputs: InputsAt;
  /** Where `run` leaves the changes that it forecasts, in scales: a row of `QUANTILES` for each horizon. */
  readonly outputs: number;
  private readonly kernel: Kernel;
  private readonly widths: Widths;
  private readonly slots: ReturnType<typeof layoutFor>['slots'];
  private readonly work: Record<'joined' | 'cell' | 'lstmGates' | 'present' | 'first' | 'second' | 'gates', number>;

  constructor({ sides, values }: BiLstmWeights) {
    const widths = (this.widths = widthsFor(sides.length));
    this.slots = layoutFor(sides.length).slots;
    let end = values.length;
    const reserve = (floats: number): number => (end += Math.ceil(floats / 16) * 16) - Math.ceil(floats / 16) * 16;
    this.work = {
      joined: reserve(LSTM_INPUTS),
      cell: reserve(UNITS),
      lstmGates: reserve(4 * UNITS),
      present: reserve(2 * UNITS + widths.shared),
      first: reserve(MOST_HORIZONS * FIRST_LAYER),
      second: reserve(MOST_HORIZONS * SECOND_LAYER),
      gates: reserve(MOST_HORIZONS * QUANTILES.length * widths.terms),
    };
    this.inputs = {
      sequence: reserve(PATCHES * PATCH),
      shared: this.work.present + 2 * UNITS,
      horizons: reserve(MOST_HORIZONS * widths.horizon),
      terms: reserve(MOST_HORIZONS * widths.terms),
    };
    this.outputs = reserve(MOST_HORIZONS * QUANTILES.length);
    this.kernel = createKernel(end);
    this.heap = this.kernel.heap;
    this.heap.set(values);
  }

  run(horizons: number): void {
    const { heap, widths, slots, inputs } = this;
    const { multiplyAdd, rectify, dotRows } = this.kernel;
    const { present, first, second, gates } = this.work;
    const gatesARow = QUANTILES.length * widths.terms;
    this.runLstm(0);
    this.runLstm(1);

    heap.fill(0, first, first + FIRST_LAYER);
    multiplyAdd(first, present, slots.shared.at, 1, 2 * UNITS + widths.shared, FIRST_LAYER, 0, 1);
    this.repeat(first, FIRST_LAYER, first, horizons);
    multiplyAdd(first, inputs.horizons, slots.horizon.at, horizons, widths.horizon, FIRST_LAYER, widths.horizon, 1);
    rectify(first, horizons * FIRST_LAYER);

    this.repeat(slots.hiddenBias.at, SECOND_LAYER, second, horizons);
    multiplyAdd(second, first, slots.hidden.at, horizons, FIRST_LAYER, SECOND_LAYER, FIRST_LAYER, 1);
    rectify(second, horizons * SECOND_LAYER);

    this.repeat(slots.gateBias.at, gatesARow, gates, horizons);
    multiplyAdd(gates, second, slots.gates.at, horizons, SECOND_LAYER, gatesARow, SECOND_LAYER, 1);

    for (let h = 0; h < horizons; h++) {
      const row = this.outputs + h * QUANTILES.length;
      dotRows(row, gates + h * gatesARow, inputs.terms + h * widths.terms, QUANTILES.length, widths.terms);
      for (let i = row + 1; i < row + QUANTILES.length; i++) heap[i] = heap[i - 1]! + Math.abs(heap[i]!);
    }
  }

  /** Direction 0 reads the sequence forwards, and 1 backwards. */
  private runLstm(direction: number): void {
    const { heap } = this;
    const { multiplyAdd, lstmStep } = this.kernel;
    const { joined, cell, lstmGates, present } = this.work;
    const hidden = joined + PATCH + 1;
    const weights = this.slots.lstm.at + direction * LSTM_INPUTS * 4 * UNITS;
    heap.fill(0, joined, cell + UNITS);
    heap[joined + PATCH] = 1;
    for (let patch = 0; patch < PATCHES; patch++) {
      const from = this.inputs.sequence + PATCH * (direction === 0 ? patch : PATCHES - 1 - patch);
      for (let k = 0; k < PATCH; k++) heap[joined + k] = heap[from + k]!;
      heap.fill(0, lstmGates, lstmGates + 4 * UNITS);
      multiplyAdd(lstmGates, joined, weights, 1, LSTM_INPUTS, 4 * UNITS, 0, 1);
      lstmStep(lstmGates, cell, hidden, UNITS);
    }
    heap.copyWithin(present + direction * UNITS, hidden, hidden + UNITS);
  }

  private repeat(from: number, length: number, to: number, times: number): void {
    for (let i = 0; i < times; i++) this.heap.copyWithin(to + i * length, from, from + length);
  }
}
