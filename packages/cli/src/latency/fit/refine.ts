import { type LatencyKind, MINUTE_MS } from '@prescale/core';
import { type Engine, replayServing } from '@prescale/core/simulate';
import { significant } from '../../text/format.js';
import type { Reports } from '../world/recorded-counts.js';
import type { Requests } from '../world/requests.js';
import { meanMsOf, meanOver, STRETCH_MS } from './judge-fit.js';
import { leastSquares } from './least-squares.js';

export const TIMES = ['stepMs', 'promptTokenMs', 'outputTokenMs', 'contextTokenMs'] as const;

const STRETCHES = 20;
/** Played before each stretch and not compared, for the batch to fill. */
const SETTLE_MS = 5 * MINUTE_MS;
/** How far off a stretch's latency may well be, and each of the learner's times, as logarithms. */
const SPREADS = { latency: 0.05, time: 0.6 };
/** Added to both first tokens, so that a real server's fixed overhead is not taken for slow prompts. */
const OVERHEAD_MS = 100;
/** With more waiting than this share of those running, latency tells of the queue and not of the engine. */
const QUEUED = 0.2;

/**
 * Moves the `free` times of an engine until the world gives the recorded latency, on stretches of light and heavy load.
 * The learner's formula has no chunks, bursts or first token, and so leans one way where those matter.
 */
export function refine(
  engine: Engine,
  free: readonly (typeof TIMES)[number][],
  trace: Requests,
  reports: Reports,
): Engine {
  const settle = Math.ceil(SETTLE_MS / trace.stepMs);
  const length = settle + Math.ceil(STRETCH_MS / trace.stepMs);
  const starts = calmStretches(trace, reports, length);
  if (starts.length === 0 || free.length === 0) return engine;

  const steps = starts.flatMap((start) => Array.from({ length }, (_, i) => start + i));
  const joined = (series: Float64Array): Float64Array => Float64Array.from(steps, (t) => series[t]!);
  const sample = {
    ...{ start: trace.start, stepMs: trace.stepMs, values: joined(trace.values) },
    ...{ inputTokens: joined(trace.inputTokens), outputTokens: joined(trace.outputTokens) },
    cachedTokens: joined(trace.cachedTokens),
  };
  const recorded = steps.map((t) => reports[t]);
  const ready = recorded.map((report) => Math.round(report!.replicas!));
  const kinds: LatencyKind[] = engine.streams === false ? ['latency'] : ['perToken', 'firstToken'];
  const logsOf = (some: Reports): number[] =>
    starts.flatMap((_, i) =>
      kinds.map((kind) => {
        const ms = meanOver(some.slice(i * length + settle, (i + 1) * length), (report) => meanMsOf(report, kind));
        return Math.log(ms + (kind === 'firstToken' ? OVERHEAD_MS : 0));
      }),
    );

  const wanted = logsOf(recorded);
  const moved = (logs: readonly number[]): Engine => ({
    ...engine,
    ...Object.fromEntries(free.map((time, i) => [time, significant(engine[time] * Math.exp(logs[i]!))])),
  });
  return moved(
    leastSquares(free.length, (logs) => {
      const setup = { trace: sample, engine: moved(logs), objective: { latency: '1h' } as const, leadMs: 0 };
      const errors = logsOf(replayServing(setup, { ready }).reports).map(
        (log, i) => (log - wanted[i]!) / SPREADS.latency,
      );
      // A stretch that is far off, as one from before a release is, counts for less.
      return [...errors.map((error) => Math.asinh(error) || 0), ...logs.map((log) => log / SPREADS.time)];
    }),
  );
}

/** The first steps of stretches with no gap and no queue, spread evenly from the lightest load to the heaviest. */
function calmStretches({ values }: Requests, reports: Reports, length: number): number[] {
  const stretches = Array.from({ length: Math.floor(reports.length / length) }, (_, i) => i * length).flatMap(
    (start) => {
      const some = reports.slice(start, start + length);
      const isWhole = some.every((report, i) => report && report.replicas! >= 1 && values[start + i]! > 0);
      const waiting = meanOver(some, (report) => report.waiting ?? 0);
      if (!isWhole || waiting > QUEUED * meanOver(some, (report) => report.running ?? Infinity)) return [];
      const load = meanOver(some, ({ running, arrived, replicas }) => (running ?? arrived) / replicas!);
      return load > 0 ? [{ start, load }] : [];
    },
  );
  stretches.sort((a, b) => a.load - b.load);
  const picked = Array.from({ length: STRETCHES }, (_, i) =>
    Math.round((i * (stretches.length - 1)) / (STRETCHES - 1)),
  );
  return stretches.length === 0 ? [] : [...new Set(picked)].map((i) => stretches[i]!.start);
}
