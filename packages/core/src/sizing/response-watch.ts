import type { Capacity } from '../contracts/backend.js';
import { MINUTE_MS } from '../time/duration.js';
import { roundUp } from './round-up.js';

/** At or above this a signal is saturated: the demand behind it may be any amount higher. */
const PINNED = 0.98;
/** New replicas take a while to get traffic and to show up in a metric's window. */
const SETTLE_MS = 3 * MINUTE_MS;
const SMOOTHING_MS = 3 * MINUTE_MS;
const MOST_STRIKES = 2;
/** A lasting rise of this many points shows that the signal follows work after all. */
const MORE_WORK = 0.05;
/** Work that grows as fast as the fleet looks the same, until the count is held: only a stuck signal then stays flat. */
const FLAT_MS = 10 * MINUTE_MS;
const FLAT = 0.01;

/** A trial of whether utilisation falls when replicas are added. */
interface Trial {
  readonly ready: number;
  readonly utilization: number;
  /** The replicas that would bring it down to the target. */
  readonly needed: number;
  /** For how long those have been ready or, after the last strike, for how long the count has been held. */
  readonly waitedMs: number;
}

/** What is known of how one utilisation signal responds to scaling. */
export interface ResponseWatch {
  readonly trial?: Trial;
  /** Increases in a row that did not lower it. */
  readonly strikes: number;
  /** The utilisation of the last few minutes, so that one noisy sample ends no trial. */
  readonly level?: number;
  readonly saturated?: boolean;
  /** It has stayed flat through the increases and the hold after them. */
  readonly unresponsive?: boolean;
  /** The most replicas that the signal may ask for. */
  readonly ceiling?: number;
}

interface Measure {
  utilization: number;
  level: number;
  ready: number;
  requested: number;
  target: number;
  watchedMs: number;
}

type Verdict = Pick<ResponseWatch, 'trial' | 'strikes' | 'unresponsive'>;

export const RESPONSIVE: ResponseWatch = { strikes: 0 };

/**
 * An LLM server reads 90% busy under one request, and so does each replica added for it. Followed blindly, such a
 * signal runs to the maximum. So while it is above its target, each increase has to show that it helped.
 */
export function watchResponse(
  watch: ResponseWatch,
  utilization: number,
  { ready, requested }: Capacity,
  target: number,
  watchedMs: number,
): ResponseWatch {
  const kept = Math.exp(-watchedMs / SMOOTHING_MS);
  const level = kept * (watch.level ?? utilization) + (1 - kept) * utilization;
  const isPinned = utilization >= PINNED && (watch.ceiling === undefined || level >= PINNED);
  if (isPinned) return { strikes: 0, level, saturated: true };

  const { trial, strikes, unresponsive } = advance(watch, { utilization, level, ready, requested, target, watchedMs });
  const isFree = !trial || (strikes === 0 && ready === trial.ready);
  const ceiling = isFree ? undefined : strikes >= MOST_STRIKES ? requested : Math.max(requested, trial.needed);
  return { trial, strikes, level, unresponsive, ceiling };
}

function advance({ trial, strikes, unresponsive }: Verdict, measure: Measure): Verdict {
  const { utilization, level, ready, requested, target, watchedMs } = measure;
  const needed = roundUp((ready * utilization) / target);
  const fresh = needed > ready ? { ready, utilization: Math.max(utilization, level), needed, waitedMs: 0 } : undefined;
  if (!trial || level > trial.utilization + MORE_WORK) return { trial: fresh, strikes: 0 };
  if (!fresh && ready <= trial.ready) return { strikes: 0 };

  const waited = { ...trial, waitedMs: trial.waitedMs + watchedMs };
  const halfWay = (trial.utilization + target) / 2;
  if (strikes >= MOST_STRIKES) {
    // Replicas that were still starting at the last strike may yet bring it down.
    if (!fresh || (trial.waitedMs >= SETTLE_MS && level < halfWay)) return { strikes: 0 };
    const isFlat = trial.waitedMs >= FLAT_MS && level <= trial.utilization + FLAT;
    return { trial: ready < requested ? trial : waited, strikes, unresponsive: unresponsive || isFlat };
  }
  if (ready < trial.needed) return { trial: ready < trial.ready ? fresh : trial, strikes };
  if (trial.waitedMs < SETTLE_MS) return { trial: waited, strikes };
  if (!fresh || utilization < halfWay) return { trial: fresh, strikes: 0 };
  // A metric that lags dips after each increase, and its recovery must not pass for more work.
  return { trial: { ...fresh, utilization: Math.max(fresh.utilization, trial.utilization) }, strikes: strikes + 1 };
}
