import { checkOptions, createAutoscaler, DAY_MS, formatDuration, MINUTE_MS, optionError } from '@prescale/core';
import { PrescaleError, type Schema } from '@prescale/core';
import { type Trace, traceSchema } from '@prescale/core/simulate';
import { biLstm } from '../bi-lstm/bi-lstm.js';
import { pretrainedWeights } from '../bi-lstm/pretrained.js';
import { MOST_SIDES } from '../bi-lstm/shape.js';
import type { Job } from './job.js';
import type { TrainOptions } from './train-options.js';
import { stretchesOf } from './stretches.js';

/** The verdict's fifth of this is still longer than the furthest horizon. */
const SHORTEST_MS = 2 * DAY_MS;
/** Older demand says little about next week's. */
const LONGEST_MS = 90 * DAY_MS;
const FEWEST_VALUES = 500;
const FEWEST_IN_A_STRETCH = 50;

/** The JSON Schema of `TrainOptions`. */
export const trainSchema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['trace'],
  properties: {
    trace: traceSchema,
    timezone: createAutoscaler.schema.properties!.timezone!,
    backend: {
      enum: ['native', 'wasm'],
      description: 'What TensorFlow.js runs on. Default: native where it works, and otherwise wasm',
    },
    batches: {
      type: 'integer',
      minimum: 10,
      maximum: 1_000_000,
      default: 400,
      description: 'How many batches to learn from. Default 400',
    },
    seed: {
      type: 'integer',
      minimum: 0,
      maximum: 2 ** 32 - 1,
      default: 1,
      description: 'The same seed and input give the same weights. Default 1',
    },
    weights: { description: 'The weights to start from, and to beat. Default: the pretrained ones' },
    signal: { description: 'An AbortSignal that ends training' },
    onProgress: { description: 'A function to call at the start, and after each batch' },
  },
};

/** Checks the options and the trace, so that no process is started for nothing. */
export function toJob(options: TrainOptions): Job {
  checkOptions(trainSchema, options);
  const { timezone = 'UTC', weights = pretrainedWeights(), batches = 400, seed = 1 } = options;
  // The predictor refuses weights that do not fit the network.
  biLstm({ weights });
  const trace = newestOf(options.trace);
  requireEnough(trace);
  const sides = new Set([...weights.sides, ...Object.keys(trace.sides)]);
  if (sides.size > MOST_SIDES) {
    const found = `${sides.size} side signals (${[...sides].join(', ')})`;
    throw new PrescaleError('invalid-input', `The model would have ${found}, and can take ${MOST_SIDES}`);
  }
  return { trace, timezone, weights, batches, seed };
}

/**
 * A copy of the newest part, without the side signals that have nothing to learn from. However fast a loop ticks, it
 * shows its model the newest value of each minute, so a finer trace is thinned in the same way.
 */
function newestOf({ start, stepMs, values, sides = {} }: Trace): Job['trace'] {
  const { length } = values;
  if (!Number.isInteger(length)) throw optionError(['trace', 'values'], 'must be an array of numbers');
  const skipped = Math.max(0, length - Math.ceil(LONGEST_MS / stepMs));
  const from = start + skipped * stepMs;
  const kept =
    stepMs < MINUTE_MS
      ? { start: Math.floor(from / MINUTE_MS) * MINUTE_MS, stepMs: MINUTE_MS }
      : { start: from, stepMs };
  const slotOf = (t: number): number =>
    stepMs < MINUTE_MS ? Math.floor((start + t * stepMs - kept.start) / MINUTE_MS) : t - skipped;
  const slots = length === 0 ? 0 : slotOf(length - 1) + 1;
  const copy = (series: ArrayLike<number>): Float32Array => {
    const part = new Float32Array(slots).fill(NaN);
    for (let t = skipped; t < length; t++) {
      const value = Math.fround(series[t] ?? NaN);
      if (value >= 0 && value < Infinity) part[slotOf(t)] = value;
    }
    return part;
  };
  const copies = Object.entries(sides).map(([name, series]) => {
    if (series?.length === length) return [name, copy(series)] as const;
    throw optionError(['trace', 'sides', name], `must have ${length} values, as the demand has`);
  });
  const { to } = stretchesOf(slots).learning;
  const usable = copies.filter(([, series]) => series.subarray(0, to).some((value) => value > 0));
  return { ...kept, values: copy(values), sides: Object.fromEntries(usable) };
}

function requireEnough({ start, stepMs, values }: Trace): void {
  const count = (from: number, to: number, counts = (value: number) => value >= 0): number => {
    let total = 0;
    for (let t = from; t < to; t++) if (counts(values[t]!)) total++;
    return total;
  };
  const refuse = (why: string): PrescaleError => new PrescaleError('invalid-input', `The trace ${why}`);
  const [known, spanMs] = [count(0, values.length), values.length * stepMs];
  if (known < FEWEST_VALUES || spanMs < SHORTEST_MS) {
    const needs = `${FEWEST_VALUES} values over ${formatDuration(SHORTEST_MS)}`;
    throw refuse(`is too short to train on: it has ${known} values over ${formatDuration(spanMs)}, and needs ${needs}`);
  }
  const stretches = stretchesOf(values.length);
  for (const { from, to } of Object.values(stretches)) {
    if (count(from, to) >= FEWEST_IN_A_STRETCH) continue;
    const [first, last] = [from, to - 1].map((t) => new Date(start + t * stepMs).toISOString());
    throw refuse(`has ${count(from, to)} values from ${first} to ${last}, and needs ${FEWEST_IN_A_STRETCH} there`);
  }
  if (count(0, stretches.learning.to, (value) => value > 0) === 0) {
    throw refuse('has nothing but zeros in the part that is learned from, which is its first 65%');
  }
}
