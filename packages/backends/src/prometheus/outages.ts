import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@prescale/core';

/** An unbroken run of failed scrapes, of a target that fed the query until then. */
export interface Outage {
  readonly instance: string;
  /** The first step at which it was down. */
  readonly from: number;
  /** For each step from then on, the time of its latest failed scrape. */
  readonly failedAt: readonly number[];
}

/** What failed scrapes leave out of a value. */
export interface Loss {
  readonly reason: string;
  /** More targets fail than answer. */
  readonly isMost: boolean;
  /** The last step before them, while they may still be those of pods that are shutting down. */
  readonly wholeAt?: number;
}

/** Targets are looked at this often. */
export const STEP_MS = MINUTE_MS;
/** A target that has failed for this long is taken to serve nothing, so that it cannot hold the count for ever. */
const PATIENCE_MS = HOUR_MS;
/** The same, when more targets fail than answer. The fault is then more likely to be in the scraping. */
export const LONGEST_PATIENCE_MS = DAY_MS;
/** A pod that shuts down fails the scrapes of its grace period, and Prometheus then takes two intervals to drop it. */
const SHUTDOWN_MS = 2 * MINUTE_MS;
/** Longer than Kubernetes' default grace period, and shorter than the longest usual scrape interval. */
const FAILING_SPAN_MS = 50 * SECOND_MS;
const RELAPSE_MS = 10 * MINUTE_MS;

/** The loss at the step `time`, when so many targets of the query are `answering`. */
export function lossAt(
  time: number,
  outages: readonly Outage[],
  answering: number,
  maxAgeMs: number,
): Loss | undefined {
  const open = outages.filter((outage) => isOpenAt(time, outage, maxAgeMs));
  const isMost = countTargets(open) > answering;
  const counted = open.filter(({ from }) => time - from < (isMost ? LONGEST_PATIENCE_MS : PATIENCE_MS));
  if (counted.length === 0) return undefined;

  const since = Math.min(...counted.map(({ from }) => from));
  const mayBeShutdown = !isMost && time - since < SHUTDOWN_MS && !counted.some((one) => isRelapse(one, outages));
  const failing = countTargets(counted);
  return {
    reason: `scrapes fail for ${failing} of ${failing + answering} targets, such as ${counted[0]!.instance}`,
    isMost,
    wholeAt: mayBeShutdown ? since - STEP_MS : undefined,
  };
}

// Some servers repeat the last `up` of a target that is gone. Only a target that goes on failing is still there.
function isOpenAt(time: number, { from, failedAt }: Outage, maxAgeMs: number): boolean {
  const latest = failedAt[Math.round((time - from) / STEP_MS)];
  if (latest === undefined || time - latest > maxAgeMs + STEP_MS) return false;
  return time - from < SHUTDOWN_MS || latest - failedAt[0]! >= FAILING_SPAN_MS;
}

/** An overloaded pod fails some scrapes and answers others. One that shuts down does not come back. */
function isRelapse({ instance, from }: Outage, outages: readonly Outage[]): boolean {
  return outages.some((other) => {
    const backForMs = from - other.from - other.failedAt.length * STEP_MS;
    return other.instance === instance && backForMs > 0 && backForMs < RELAPSE_MS;
  });
}

const countTargets = (outages: readonly Outage[]): number => new Set(outages.map(({ instance }) => instance)).size;
