import type { Capacity } from '../contracts/backend.js';
import { MINUTE_MS } from '../time/duration.js';
import { roundUp } from './round-up.js';

/** At or above this a signal is saturated: the demand behind it may be any amount higher. */
const PINNED = 0.98;
/** New replicas take a while to get traffic and to show up in a metric's window. */
const SETTLE_MS = 3 * MINUTE_MS;
const MOST_STRIKES = 2;
/** A rise of this many points with the same replicas is more work, which calls for a new trial. */
const MORE_WORK = 0.05;

/** A trial of whether utilisation falls when replicas are added. */
interface Trial {
  readonly ready: number;
  readonly utilization: number;
  /** The replicas that would bring it down to the target. */
  readonly needed: number;
  /** For how long those have been ready. */
  readonly settledMs: number;
}

/** What is known of how one utilisation signal responds to scaling. */
export interface ResponseWatch {
  readonly trial?: Trial;
  /** Increases in a row that did not lower it. */
  readonly strikes: number;
  readonly saturated: boolean;
  /** The most replicas that the signal may ask for. */
  readonly ceiling?: number;
}

export const RESPONSIVE: ResponseWatch = { strikes: 0, saturated: false };

export const isUnresponsive = ({ strikes }: ResponseWatch): boolean => strikes >= MOST_STRIKES;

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
  if (utilization >= PINNED) return { strikes: 0, saturated: true };
  const { trial, strikes } = advance(watch, utilization, ready, target, watchedMs);
  const isFirstIncrease = strikes === 0 && ready === trial?.ready;
  if (!trial || isFirstIncrease) return { trial, strikes, saturated: false };
  if (strikes >= MOST_STRIKES) return { trial, strikes, saturated: false, ceiling: requested };
  const ceiling = utilization > target ? Math.max(requested, trial.needed) : undefined;
  return { trial, strikes, saturated: false, ceiling };
}

function advance(
  { trial, strikes }: ResponseWatch,
  utilization: number,
  ready: number,
  target: number,
  watchedMs: number,
): Pick<ResponseWatch, 'trial' | 'strikes'> {
  const isHigh = roundUp((ready * utilization) / target) > ready;
  const fresh = isHigh
    ? { ready, utilization, needed: roundUp((ready * utilization) / target), settledMs: 0 }
    : undefined;
  if (!trial) return { trial: fresh, strikes: 0 };

  if (ready < trial.needed) {
    if (!isHigh && ready <= trial.ready) return { strikes: 0 };
    const isOutdated = ready < trial.ready || utilization > trial.utilization + MORE_WORK;
    return { trial: isOutdated ? fresh : trial, strikes };
  }
  if (trial.settledMs < SETTLE_MS) return { trial: { ...trial, settledMs: trial.settledMs + watchedMs }, strikes };
  const hasFallen = utilization < (trial.utilization + target) / 2;
  return { trial: fresh, strikes: hasFallen || !fresh ? 0 : strikes + 1 };
}
