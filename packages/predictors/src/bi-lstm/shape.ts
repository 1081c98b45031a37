/** The quantiles that the network gives. Others are interpolated. */
export const QUANTILES = [0.5, 0.8, 0.9, 0.95, 0.98, 0.995];

/** The LSTMs read the last 60 steps, five at a time. */
export const PATCHES = 12;
export const PATCH = 5;
export const UNITS = 16;
/** What an LSTM takes at each patch: the patch, a constant for the bias, and its own last output. */
export const LSTM_INPUTS = PATCH + 1 + UNITS;
export const FIRST_LAYER = 128;
export const SECOND_LAYER = 96;

export const PER_SIDE = 8;
export const MOST_SIDES = 8;

/** The numbers of inputs, which grow with the side signals. */
export interface Widths {
  /** Facts about the present, the same for all horizons. */
  shared: number;
  /** Facts about one horizon. */
  horizon: number;
  /** The features that a forecast is a weighted sum of. The network chooses the weights. */
  terms: number;
}

export const widthsFor = (sides: number): Widths => ({
  shared: 24 + PER_SIDE * sides,
  horizon: 60,
  terms: 32 + PER_SIDE * sides,
});

export type TensorName = keyof ReturnType<typeof shapesFor>;

/** Each tensor's shape, in the order in which they are stored. */
function shapesFor(
  sides: number,
): Record<'lstm' | 'shared' | 'horizon' | 'hidden' | 'hiddenBias' | 'gates' | 'gateBias', number[]> {
  const { shared, horizon, terms } = widthsFor(sides);
  return {
    lstm: [2, LSTM_INPUTS, 4 * UNITS],
    shared: [2 * UNITS + shared, FIRST_LAYER],
    horizon: [horizon, FIRST_LAYER],
    hidden: [FIRST_LAYER, SECOND_LAYER],
    hiddenBias: [SECOND_LAYER],
    gates: [SECOND_LAYER, QUANTILES.length * terms],
    gateBias: [QUANTILES.length * terms],
  };
}

/** Where one tensor lies in the flat array of weights. */
export interface Slot {
  shape: number[];
  at: number;
  length: number;
}

export function layoutFor(sides: number): { slots: Record<TensorName, Slot>; length: number } {
  let at = 0;
  const entries = Object.entries(shapesFor(sides)).map(([name, shape]) => {
    const length = shape.reduce((product, size) => product * size);
    return [name, { shape, at: (at += length) - length, length }];
  });
  return { slots: Object.fromEntries(entries) as Record<TensorName, Slot>, length: at };
}

/** A Bi-LSTM's weights, and the names of the side signals that they were trained to use. */
export interface BiLstmWeights {
  /** The names of the side signals, in the order of the inputs. */
  readonly sides: readonly string[];
  /** Every weight, in an order that only prescale needs to know. */
  readonly values: Float32Array;
}
