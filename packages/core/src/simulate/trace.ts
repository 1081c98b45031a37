import type { Schema } from '../options/schema.js';
import { DAY_MS, SECOND_MS } from '../time/duration.js';

/** Recorded or generated demand, at an even step. */
export interface Trace {
  /** The time of the first value, in epoch milliseconds. */
  readonly start: number;
  /** The time between two values, in milliseconds, from a second to a day. */
  readonly stepMs: number;
  /** The demand at each step, with NaN where nothing was recorded. */
  readonly values: ArrayLike<number>;
  /** Side signals at the same times, by name. */
  readonly sides?: Readonly<Record<string, ArrayLike<number>>>;
}

/** The position of the step that begins at a time. */
export const stepAt = ({ start, stepMs }: Trace, time: number): number => Math.round((time - start) / stepMs);

/** The JSON Schema of a `Trace`. */
export const traceSchema: Schema = {
  type: 'object',
  description: 'Recorded or generated demand, at an even step',
  required: ['start', 'stepMs', 'values'],
  properties: {
    start: { type: 'number', description: 'The time of the first value, in epoch milliseconds' },
    stepMs: {
      type: 'integer',
      minimum: SECOND_MS,
      maximum: DAY_MS,
      description: 'The time between two values, in milliseconds',
    },
    values: { description: 'an array of numbers' },
    sides: { type: 'object', description: 'Side signals at the same times, by name. Default: none' },
  },
};
