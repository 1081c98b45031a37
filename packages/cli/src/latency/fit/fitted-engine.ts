import { DAY_MS, MINUTE_MS, type ServerReport } from '@prescale/core';
import { fitEngine, LATENCY_KINDS } from '@prescale/core/internal';
import type { Engine, HistogramBounds } from '@prescale/core/simulate';
import { mapValues } from '../../map-values.js';
import { significant } from '../../text/format.js';
import type { Reports } from '../world/recorded-counts.js';

/** The world that a history suggests. */
export interface Fitted {
  readonly engine: Engine;
  /** The limits that never showed, and so are guessed. */
  readonly guessed: readonly ('batch' | 'cacheTokens')[];
}

/** A limit that never showed is put near to what was seen, so that no saving rests on a load far beyond that. */
const ROOM_ABOVE_SEEN = 1.5;
/** At random, a batch swings by some square roots around its mean. */
const SWINGS = 3;
const MOST_BATCH = 10_000;
const NO_CACHE_LIMIT = 1e9;
/** For clients that were never seen to give up. */
const LONG_PATIENCE_MS = 10 * MINUTE_MS;

const known = (reports: Reports): ServerReport[] => reports.filter((report) => report !== undefined);

/** Older reports may be of another release, and a source need not give their latencies. */
export const lastWeekOf = (reports: Reports, stepMs: number): Reports =>
  reports.slice(-Math.ceil((7 * DAY_MS) / stepMs));

/** The learner's own fit, as an engine of the world. Undefined if the reports have no latency to fit. */
export function fittedEngine(reports: Reports): Fitted | undefined {
  const fit = fitEngine(known(reports));
  if (!fit) return undefined;
  const { stepMs, batch, cacheTokens, ...costs } = fit;
  const largest = known(reports).reduce((most, one) => Math.max(most, batchOf(one)), 1);
  const guess = ROOM_ABOVE_SEEN * largest + SWINGS * Math.sqrt(largest);
  const isWhole = known(reports).every(({ outputTokens }) => outputTokens === undefined);
  const engine = {
    ...(mapValues({ stepMs, ...costs }, significant) as Record<keyof typeof costs | 'stepMs', number>),
    batch: Math.min(MOST_BATCH, Math.round(batch === Infinity ? guess : batch)),
    cacheTokens: Math.min(NO_CACHE_LIMIT, Math.max(2, significant(cacheTokens))),
    // A whole answer is one step, in which its cost is that of a prompt of one token.
    ...(isWhole && {
      promptTokenMs: significant(costs.outputTokenMs),
      outputTokenMs: 0,
      contextTokenMs: 0,
      streams: false,
    }),
  };
  const limits = isWhole ? (['batch'] as const) : (['batch', 'cacheTokens'] as const);
  return { engine, guessed: limits.filter((limit) => fit[limit] === Infinity) };
}

/** The requests that one replica ran at once. Where that is not reported, it follows from the time that each took. */
function batchOf({
  replicas,
  running,
  finished,
  outputTokens = 0,
  tokenGapMs,
  perToken,
  latency,
}: ServerReport): number {
  const answerMs = outputTokens * (tokenGapMs ?? perToken?.meanMs ?? 0) || (latency?.meanMs ?? 0);
  return replicas ? (running ?? (finished * answerMs) / 1000) / replicas : 0;
}

/** How long the clients waited before they gave up, if the history shows it. */
export function patienceIn(reports: Reports): number | undefined {
  const waitOf = ({ firstToken, latency }: ServerReport): number => firstToken?.meanMs ?? latency?.meanMs ?? 0;
  const waits = known(reports)
    .filter(({ aborted = 0, arrived, waiting = 0, replicas = 1 }) => aborted > 0.05 * arrived && waiting > replicas)
    .map(waitOf)
    .sort((a, b) => a - b);
  const usual = waits[Math.floor(0.75 * waits.length)];
  if (usual) return Math.min(LONG_PATIENCE_MS, Math.max(1, usual));
  return known(reports).some((report) => waitOf(report) > MINUTE_MS) ? LONG_PATIENCE_MS : undefined;
}

/** The bounds of the servers' own histograms, so that misses are counted alike in the history and in its replay. */
export function boundsIn(reports: Reports): HistogramBounds {
  return Object.fromEntries(
    LATENCY_KINDS.flatMap((kind) => {
      const within = reports.findLast((report) => report?.[kind]?.within?.length)?.[kind]?.within ?? [];
      const bounds = within.map(({ ms }) => ms).filter((ms) => ms > 0 && ms < Infinity);
      return bounds.length > 0 ? [[kind, bounds]] : [];
    }),
  );
}
