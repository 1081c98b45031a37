import type { ServerReport } from '@prescale/core';
import type { Engine, Trace } from '@prescale/core/simulate';
import type { Reading, Tokens } from '../../trace/reading.js';

/** Requests a second, with their mean tokens at every step. */
export interface Requests extends Trace, Required<Tokens> {
  readonly values: Float64Array;
}

/** The tokens of one request. */
export type Mix = Readonly<Record<keyof Tokens, number>>;

/** A file has its own tokens, and a live source has them in its reports. Undefined if neither has any. */
export function requestsOf({ trace, tokens, reports = [] }: Reading): Requests | undefined {
  const values = Float64Array.from(trace.values);
  const read = (key: keyof Tokens): Float64Array =>
    carried(tokens?.[key] ?? values.map((_, t) => (tokens ? NaN : (reports[t]?.[key] ?? NaN))));
  const [inputTokens, outputTokens] = [read('inputTokens'), read('outputTokens')];
  if (Number.isNaN(inputTokens[0]! + outputTokens[0]!)) return undefined;
  const cachedTokens = read('cachedTokens').map((cached, t) => Math.min(cached || 0, inputTokens[t]!));
  return { ...trace, values, inputTokens, outputTokens, cachedTokens };
}

/** The requests of a server that counts no tokens, each of which is one step of its batch. */
export function wholeRequestsOf(trace: Trace): Requests {
  const values = Float64Array.from(trace.values);
  const all = (tokens: number): Float64Array => values.map(() => tokens);
  return { ...trace, values, inputTokens: all(1), outputTokens: all(1), cachedTokens: all(0) };
}

/** The requests that reached the servers, for a history whose own values are in another unit. */
export function arrivalsIn({ start, stepMs, values }: Trace, reports: readonly (ServerReport | undefined)[]): Trace {
  // Old reports may be further apart than the steps.
  const arrived = carried(Float64Array.from(reports, (report) => report?.arrived ?? NaN));
  return { start, stepMs, values: arrived.map((rate, t) => (values[t]! >= 0 ? rate : NaN)) };
}

/** Each unknown value as the one before it, or else as the first that is known. */
export function carried(values: Float64Array): Float64Array {
  let last = values.find((value) => value >= 0) ?? NaN;
  return values.map((value) => (value >= 0 ? (last = value) : last));
}

export function requestsFrom(requests: Requests, from: number): Requests {
  const { start, stepMs, values, inputTokens, outputTokens, cachedTokens } = requests;
  return {
    ...{ start: start + from * stepMs, stepMs, values: values.subarray(from) },
    ...{ inputTokens: inputTokens.subarray(from), outputTokens: outputTokens.subarray(from) },
    cachedTokens: cachedTokens.subarray(from),
  };
}

export function mixAt({ inputTokens, outputTokens, cachedTokens }: Requests, t: number): Mix {
  return { inputTokens: inputTokens[t]!, outputTokens: outputTokens[t]!, cachedTokens: cachedTokens[t]! };
}

/** Over all requests, so a busy step counts for more. */
export function meanMix(requests: Requests): Mix {
  const weights = requests.values.map((rate) => (rate || 0) + Number.EPSILON);
  const total = weights.reduce((sum, weight) => sum + weight);
  const mean = (key: keyof Mix): number => requests[key].reduce((sum, one, t) => sum + one * weights[t]!, 0) / total;
  return { inputTokens: mean('inputTokens'), outputTokens: mean('outputTokens'), cachedTokens: mean('cachedTokens') };
}

/** What each token of an answer adds to the steps of a replica, in milliseconds. */
export function answerTokenMs(engine: Engine, { inputTokens, outputTokens }: Mix): number {
  const fullBatch = Math.min(engine.batch, engine.cacheTokens / (inputTokens + outputTokens / 2));
  const contextMs = engine.contextTokenMs * (inputTokens + outputTokens / 2);
  return engine.stepMs / Math.max(1, fullBatch) + engine.outputTokenMs + contextMs;
}

/** How long a request keeps a full replica to itself, in milliseconds. */
export function workMs(engine: Engine, mix: Mix): number {
  const promptMs = engine.promptTokenMs * (mix.inputTokens - mix.cachedTokens);
  return promptMs + Math.max(1, mix.outputTokens) * answerTokenMs(engine, mix);
}
