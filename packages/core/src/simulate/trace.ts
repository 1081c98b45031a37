import type { Schema } from '../options/schema.js';
import { DAY_MS, SECOND_MS } from '../time/duration.js';

/** Recorded or generated demand, at an even step. */
export interface Trace {
  /** The time of the first value, in epoch milliseconds. */
  readonly start: number;
  readonly stepMs: number;
  /** NaN where nothing was recorded. */
  readonly values: ArrayLike<number>;
  /** Side signals at the same times, by name. */
  readonly sides?: Readonly<Record<string, ArrayLike<number>>>;
}

/** The JSON Schema of a `Trace`. */
export const traceSchema: Schema = {
  type: 'object',
  required: ['start', 'stepMs', 'values'],
  properties: {
    start: { type: 'number' },
    stepMs: { type: 'integer', minimum: SECOND_MS, maximum: DAY_MS },
    values: { description: 'an array of numbers' },
    sides: { type: 'object' },
  },
};
