import { type Latencies, LATENCY_KINDS, type ServerReport } from '../contracts/servers.js';
import type { Missing } from '../contracts/source.js';
import { isMeasurement } from '../history/recording.js';

const REQUIRED = ['arrived', 'finished'] as const;
const OPTIONAL = [
  ...['replicas', 'aborted', 'inputTokens', 'cachedTokens', 'outputTokens'],
  ...['running', 'waiting', 'cacheUse', 'tokenGapMs'],
] as readonly Exclude<keyof ServerReport, (typeof LATENCY_KINDS)[number]>[];
/** Shares are quotients of rates, which may not add up exactly. */
const WHOLE = 1.001;

/** A source's report, or else why it counts as missing. A mean of no requests, which is NaN, is left out. */
export function usableReport(answer: ServerReport | Missing | undefined): ServerReport | Missing {
  if (typeof answer !== 'object' || answer === null) return { missing: 'the source answered with no report' };
  if ('missing' in answer) return answer;
  if (!Number.isFinite(answer.time)) return { missing: 'the report has no time' };
  const report = { ...answer };
  for (const key of OPTIONAL) if (Number.isNaN(report[key])) delete report[key];
  const given = [...REQUIRED, ...OPTIONAL.filter((key) => report[key] !== undefined)];
  const wrong = given.find((key) => !isMeasurement(report[key]) || (key === 'cacheUse' && report[key] > WHOLE));
  if (wrong) return { missing: `${report[wrong]} is not a possible ${wrong}` };
  for (const kind of LATENCY_KINDS) {
    const latencies = report[kind] && withoutNaN(report[kind]);
    if (latencies && !isPossible(latencies))
      return { missing: `${kind} must have times in milliseconds, shortest first, with shares from 0 to 1` };
    report[kind] = latencies;
  }
  return report;
}

function withoutNaN({ meanMs, within }: Latencies): Latencies {
  return {
    meanMs: Number.isNaN(meanMs) ? undefined : meanMs,
    within: Array.isArray(within) ? within.filter((bound: { share: number }) => !Number.isNaN(bound?.share)) : within,
  };
}

function isPossible({ meanMs = 0, within = [] }: Latencies): boolean {
  const isBound = (i: number): boolean =>
    within[i]?.share !== undefined &&
    within[i].share >= 0 &&
    within[i].share <= WHOLE &&
    within[i].ms >= (within[i - 1]?.ms ?? 0);
  return isMeasurement(meanMs) && Array.isArray(within) && within.every((_, i) => isBound(i));
}
