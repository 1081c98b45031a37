import type { ErrorCode, PrescaleError } from '../errors.js';
import { formatDuration } from '../time/duration.js';
import type { LearnedCapacity } from './learned-capacity.js';
import type { GoalStatus, Settings } from './settings.js';

/** One demand as a decision saw it, in its own unit. What is unknown is `undefined`. */
export interface DemandSummary {
  /** Its value at this tick. */
  readonly observed: number | undefined;
  /** The median forecast for one lead ahead. */
  readonly forecast: number | undefined;
  /** The forecast at the option `quantile`, by default 0.95, for one lead ahead. */
  readonly upper: number | undefined;
  /**
   * Present when a sharp rise is forecast just past the lead, and so is sized for already: `aheadMs` is how far ahead,
   * and `forecast` and `upper` are for that time.
   */
  readonly rise?: { readonly aheadMs: number; readonly forecast: number; readonly upper: number };
  /** With an objective: what one replica has been found to serve. */
  readonly learned?: LearnedCapacity;
}

/** The count for this tick, and why. */
export interface Decision {
  /** The count to set. */
  readonly desired: number;
  /** If the capacity has `extra`: the most that the limits let the backend have on order, `desired` included. */
  readonly mostOnOrder?: number;
  /** What the backend had. In shadow mode, what it would have had. */
  readonly requested: number;
  /** What the plan asked for, before any limit. */
  readonly wanted: number;
  /**
   * What the plan followed in setting `wanted`:
   *
   * - `forecast`: the forecast for a lead ahead, or a little further.
   * - `demand`: present demand.
   * - `burst`: present demand, in a burst.
   * - `queue`: what would clear a queue, under an objective.
   * - `collapse`: demand that has collapsed, slowly.
   * - `idle`: nothing, as there has been no work for `idleAfter`, and none is expected.
   * - `goal`: the floor that a goal has found.
   * - `unresponsive-signal`: a utilisation that may raise the count no further.
   * - `event:NAME`: a calendar event.
   * - `no-data`: nothing, as every demand is missing.
   * - Any other: a stage, which gave that word to `atLeast`.
   */
  readonly reason: string;
  /**
   * Why `desired` is not `wanted`:
   *
   * - `minReplicas`, `maxReplicas`, `minNodes`, `maxNodes`: that bound.
   * - `scaleUpPerMinute`, `burstScaleUpPerMinute`: that rate.
   * - `releaseQuantile`, `releaseAfter`: replicas may yet be needed, or have not been unneeded for long enough.
   * - `missing-data`: a demand is missing or partial, or a snapshot cannot be read yet.
   * - `backend-min`, `backend-max`, `backend-step`: the target's own bounds, or the steps that it moves in.
   * - `counter`: what there was before a counter was followed.
   * - `budget:NAME`: that budget.
   * - Any other: a stage added a limit of that name.
   */
  readonly limit: string | undefined;
  /** The lead that it was made for, in milliseconds, rounded up to whole ticks. */
  readonly leadMs: number;
  /** What it saw of each demand, by name. */
  readonly demands: Readonly<Record<string, DemandSummary>>;
  /** With a goal: that, the share missed lately, and the settings in force. */
  readonly goal?: GoalStatus;
}

/**
 * What became of a decision. A write that was taken has the count `accepted`, one that is put off has the code that it
 * waits `after`, and one that failed has its `error`.
 */
export type Outcome =
  /** The backend took the write. `accepted` may be short of the decision, where it moves in steps. */
  | { readonly status: 'scaled'; readonly accepted: number }
  /** The backend already had that count. */
  | { readonly status: 'unchanged' }
  /** Nothing was written, as the mode is `shadow`. */
  | { readonly status: 'shadow' }
  /** Nothing was written, as the mode is `paused`. */
  | { readonly status: 'paused' }
  /** The mode is `off`, and control is being handed back or has been. */
  | { readonly status: 'released' }
  /** The write is put off, as the last one failed with the code in `after`. */
  | { readonly status: 'waiting'; readonly after: ErrorCode }
  /** There was no decision, so capacity stays as it is. */
  | { readonly status: 'held' }
  /** Nothing was written, as this copy does not own the workload. */
  | { readonly status: 'not-owned' }
  /** The write, or the tick as a whole, failed. */
  | { readonly status: 'failed'; readonly error: PrescaleError };

/** A decision in one line for a person. */
export function explain({ desired, requested, wanted, reason, limit, leadMs, demands, goal }: Decision): string {
  const count = desired === requested ? `stay at ${desired}` : `${requested} -> ${desired}`;
  const why = `wanted ${wanted} (${reason})${limit ? `, bound by ${limit}` : ''}`;
  const inputs = Object.entries(demands).map(([name, { observed, forecast, upper, rise }]) => {
    const present = `${name} ${observed === undefined ? 'is missing' : `${formatAmount(observed)} now`}`;
    if (forecast === undefined || upper === undefined) return present;
    const later = rise ? `, rising to ${formatForecast(rise.forecast, rise.upper, rise.aheadMs)}` : '';
    return `${present}, ${formatForecast(forecast, upper, leadMs)}${later}`;
  });
  for (const { learned } of Object.values(demands))
    if (learned) inputs.push(`a replica serves ${formatCapacity(learned)}`);
  if (goal)
    inputs.push(
      `missed ${formatShare(goal.missed)} of a goal of ${formatShare(goal.share)}, with ${formatSettings(goal.settings)}`,
    );
  return [`${count}: ${why}`, ...inputs].join('; ');
}

function formatSettings({ margin, quantile, targetUtilization, releaseAfterMs, floor }: Settings): string {
  const parts = [
    margin === undefined ? `quantile ${quantile}` : `margin ${margin}`,
    targetUtilization && `target ${formatShare(targetUtilization)}`,
    `hold ${formatDuration(releaseAfterMs)}`,
    floor && `floor ${floor}`,
  ];
  return parts.filter(Boolean).join(', ');
}

const LIMITS: Readonly<Record<LearnedCapacity['limit'], string>> = {
  compute: 'limited by compute',
  cache: 'limited by the KV cache',
  batch: 'limited by the batch cap',
  untried: 'as no more has been tried yet',
};

export function formatCapacity({ requestsPerSecond, limit, likely: [low, high] }: LearnedCapacity): string {
  const range = limit === 'untried' ? '' : ` (likely ${formatAmount(low)} to ${formatAmount(high)})`;
  return `${formatAmount(requestsPerSecond)} requests a second${range}, ${LIMITS[limit]}`;
}

export const formatShare = (share: number): string => `${formatAmount(Number((100 * share).toFixed(4)))}%`;

function formatForecast(median: number, upper: number, aheadMs: number): string {
  return `${formatAmount(median)} (up to ${formatAmount(upper)}) in ${formatDuration(aheadMs)}`;
}

/** Three significant digits, or the whole number. */
export function formatAmount(value: number): number {
  return value >= 100 ? Math.round(value) : Number(value.toPrecision(3));
}
