import { DAY_MS, formatDuration, HOUR_MS, PrescaleError } from '@prescale/core';
import type { Duration } from '@prescale/core';
import type { Engine, Trace } from '@prescale/core/simulate';
import { boundsIn, fittedEngine, lastWeekOf, patienceIn } from '../../latency/fit/fitted-engine.js';
import type { Served } from '../../latency/served.js';
import type { Setup } from '../../latency/world/arena.js';
import { requestsOf, wholeRequestsOf } from '../../latency/world/requests.js';
import type { Reading } from '../../trace/reading.js';
import { ENGINE_EXAMPLE } from './engine-flag.js';

interface World extends Pick<Setup, 'trace' | 'engine' | 'bounds' | 'patienceMs'>, Pick<Served, 'history'> {}

const FIGURES = ['stepMs', 'promptTokenMs', 'outputTokenMs', 'contextTokenMs', 'batch', 'cacheTokens'] as const;
const WEEK_MS = 7 * DAY_MS;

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
  return { trace, engine, bounds: boundsIn(recent), patienceMs: patienceIn(recent), history: { reports, guessed } };
}

/** Two days of a week go to learning. Of a longer history the last week is scored, as that has the latencies. */
export function defaultWarmup({ values, stepMs }: Trace): Duration {
  const spanMs = values.length * stepMs;
  const unit = Math.max(stepMs, spanMs > DAY_MS ? HOUR_MS : 0);
  return formatDuration(
    Math.max(spanMs - WEEK_MS, Math.min(Math.round((2 * spanMs) / 7 / unit) * unit, spanMs - stepMs)),
  );
}
