import { optionError } from '../../options/check-options.js';
import type { Schema } from '../../options/schema.js';
import { type Trace, traceSchema } from '../trace.js';

/** One number for a whole trace, or one for each of its steps. A NaN keeps the one before. */
export type PerStep = number | ArrayLike<number>;

/** What the requests are like. */
export interface RequestMix {
  /** The mean length of a prompt, in tokens. */
  readonly inputTokens: PerStep;
  /** The mean length of an answer, in tokens. For a server that does not stream, the steps that a request takes. */
  readonly outputTokens: PerStep;
  /** The mean number of a prompt's tokens that are cached, and so not computed. Default 0. */
  readonly cachedTokens?: PerStep;
  /** The standard deviation of the lengths, which are log-normal, as a share of their mean. Default 0.5. */
  readonly spread?: number;
  /** Whether they arrive evenly spaced, as from a load generator. Default: at random. */
  readonly evenlySpaced?: boolean;
}

/** Requests a second, and what they are like. Each value is for the step that ends at its time, as a metric's is. */
export interface ServingTrace extends Trace, RequestMix {}

const perStep: Schema = { description: 'a number of tokens, or an array with one for each step' };

export const mixProperties: Record<string, Schema> = {
  inputTokens: perStep,
  outputTokens: perStep,
  cachedTokens: perStep,
  spread: { type: 'number', minimum: 0, maximum: 3 },
  evenlySpaced: { type: 'boolean' },
};

export const servingTraceSchema: Schema = {
  ...traceSchema,
  required: [...traceSchema.required!, 'inputTokens', 'outputTokens'],
  properties: { ...traceSchema.properties, ...mixProperties },
};

const MOST_RATE = 20_000;
const MOST_TOKENS = 10_000_000;

/** A trace with a number at every step. */
export interface FilledTrace {
  readonly rate: Float64Array;
  readonly input: Float64Array;
  readonly output: Float64Array;
  readonly cached: Float64Array;
}

/** Checks the series, and carries each one across its gaps. */
export function fillTrace({ values, inputTokens, outputTokens, cachedTokens = 0 }: ServingTrace): FilledTrace {
  if (!(values.length > 0)) throw optionError(['trace', 'values'], 'must be an array with at least one number');
  const fill = (name: string, given: PerStep, most: number, unit: string): Float64Array => {
    if (typeof given !== 'number' && (typeof given !== 'object' || given?.length !== values.length))
      throw optionError(['trace', name], `must be a number, or an array of ${values.length}: one for each step`);
    const series = typeof given === 'number' ? new Float64Array(values.length).fill(given) : Float64Array.from(given);
    const wrong = series.find((value) => value < 0 || value > most);
    if (wrong !== undefined) throw optionError(['trace', name], `must be from 0 to ${most} ${unit}, not ${wrong}`);
    let last = series.find((value) => !Number.isNaN(value));
    if (last === undefined) throw optionError(['trace', name], 'must have a number that is not NaN');
    return series.map((value) => (Number.isNaN(value) ? last! : (last = value)));
  };
  const rate = fill('values', values, MOST_RATE, 'requests a second');
  const input = fill('inputTokens', inputTokens, MOST_TOKENS, 'tokens');
  const output = fill('outputTokens', outputTokens, MOST_TOKENS, 'tokens');
  const cached = fill('cachedTokens', cachedTokens, MOST_TOKENS, 'tokens');
  if (cached.every((tokens, step) => tokens > input[step]!))
    throw optionError(['trace', 'cachedTokens'], 'must be at most inputTokens, which include them');
  return { rate, input, output, cached };
}
