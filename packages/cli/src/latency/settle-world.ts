import { type Objective, PrescaleError } from '@prescale/core';
import type { Engine } from '@prescale/core/simulate';
import { boundsIn, fittedEngine, lastWeekOf, patienceIn } from './fit/fitted-engine.js';
import { refine, TIMES } from './fit/refine.js';
import type { Served } from './served.js';
import type { Setup } from './world/arena.js';
import { requestsFrom, requestsOf, wholeRequestsOf } from './world/requests.js';
import type { Reading } from '../trace/reading.js';
import { ENGINE_EXAMPLE } from './words.js';

export interface World extends Pick<Setup, 'trace' | 'engine' | 'bounds' | 'patienceMs'>, Pick<Served, 'history'> {}

const FIGURES = [...TIMES, 'batch', 'cacheTokens'] as const;

/** Servers that report no tokens are fitted as if they did not stream, which leaves a time for tokens nothing to judge. */
export function requireTokens({ reports }: Reading, { firstToken, perToken }: Objective): void {
  const known = reports?.filter((report) => report !== undefined) ?? [];
  if (!(firstToken ?? perToken) || known.length === 0) return;
  if (known.some(({ outputTokens }) => outputTokens !== undefined)) return;
  throw new PrescaleError(
    'invalid-input',
    "the servers' history has no counts of tokens, without which firstToken and perToken cannot be simulated. Under " +
      'vLLM, keep the _sum and _count of vllm:request_prompt_tokens and vllm:request_generation_tokens. For a server ' +
      'that has none, state the objective as latency',
  );
}

/** The requests that were read, and the servers to play them on: the figures that were `given`, over any fit. */
export function settleWorld(reading: Reading, given: Partial<Engine>): World {
  const { reports } = reading;
  const recent = lastWeekOf(reports ?? [], reading.trace.stepMs);
  const fitted = fittedEngine(recent);
  const engine = { ...fitted?.engine, ...given } as Engine;
  if (FIGURES.some((figure) => engine[figure] === undefined)) {
    const cause = "the history's last week has no latency beside a count of replicas, so their speed cannot be fitted";
    throw new PrescaleError('invalid-input', `${cause}. Give it, as in ${ENGINE_EXAMPLE}`);
  }
  const trace = requestsOf(reading) ?? (engine.streams === false ? wholeRequestsOf(reading.trace) : undefined);
  if (!trace) {
    const remedy = 'If the server does not stream, add streams: false to --engine';
    throw new PrescaleError(
      'invalid-input',
      `the history has no counts of tokens, on which latency depends. ${remedy}`,
    );
  }
  if (!reports) return { trace, engine };
  const guessed = fitted?.guessed.filter((limit) => given[limit] === undefined) ?? [];
  const free = TIMES.filter((time) => given[time] === undefined && engine[time] > 0);
  const refined = refine(engine, free, requestsFrom(trace, reports.length - recent.length), recent);
  return {
    trace,
    engine: refined,
    bounds: boundsIn(recent),
    patienceMs: patienceIn(recent),
    history: { reports, guessed },
  };
}
