import type { Settings } from '../frame/settings.js';
import type { Sizing } from '../options/sizing-options.js';
import { DAY_MS, HOUR_MS } from '../time/duration.js';

/** Close together where most workloads end up. A loose goal on noisy demand is met well below the median. */
const MARGINS = [-1.5, -1, -0.6, -0.3, 0, 0.25, 0.5, 0.75, 1, 1.25, 1.6, 2, 2.6, 3.4, 4.5, 6];
/** With `quantile` given, each level lowers the target by this factor. */
const TARGET_STEP = 0.9;
/** For demand that comes back soon after it has gone. */
const LONG_HOLD_MS = 2 * HOUR_MS;
export const SHORT_RECORD_MS = DAY_MS;
/** As multiples of the mean demand. On noisy demand a steady floor beats a wide margin. */
export const FLOORS = [0, 0.8, 1, 1.3, 1.7, 2.2, 3, 4, 5.2, 6.7, 8.7, 11];

/** The settings that a goal chooses among: levels of headroom, each with every hold and every floor. */
export interface Rungs {
  readonly levels: number;
  readonly holdsMs: readonly number[];
  readonly hasFloors: boolean;
  /** The level to prefer where the record makes no difference. */
  readonly usual: number;
  /** `level` may lie between two. */
  at(level: number): Omit<Settings, 'releaseAfterMs' | 'floor'>;
}

export function rungsFor({ stated, fixed, minReplicas, idleAfterMs = 0 }: Sizing): Rungs {
  const { quantile, releaseQuantile, targetUtilization, releaseAfterMs } = fixed;
  const holdsMs = [releaseAfterMs ?? stated.releaseAfterMs];
  // A long hold would also keep the last replica past `idleAfter`.
  if (releaseAfterMs === undefined && (minReplicas > 0 || idleAfterMs >= LONG_HOLD_MS)) holdsMs.push(LONG_HOLD_MS);
  const hasFloors = fixed.floor === undefined;
  if (quantile === undefined) {
    const at = (level: number) => ({ margin: marginAt(level), releaseQuantile, targetUtilization });
    return { levels: MARGINS.length, holdsMs, hasFloors, usual: MARGINS.indexOf(1), at };
  }
  return {
    levels: targetUtilization === undefined ? MARGINS.length : 1,
    holdsMs,
    hasFloors,
    usual: 0,
    at: (level) => ({
      quantile,
      releaseQuantile: stated.releaseQuantile,
      targetUtilization: targetUtilization ?? Number((TARGET_STEP ** level).toFixed(3)),
    }),
  };
}

function marginAt(level: number): number {
  const [below, above] = [MARGINS[Math.floor(level)]!, MARGINS[Math.ceil(level)]!];
  return below === above ? below : Number((below + (level % 1) * (above - below)).toFixed(2));
}

/** A short record has seen few surprises, so through its first day the defaults give way to it by degrees. */
export function withCaution(found: Settings, seenMs: number, { stated, fixed }: Sizing, isStrained = false): Settings {
  const caution = 1 - seenMs / SHORT_RECORD_MS;
  if (caution <= 0) return found;
  // A learned capacity has its own caution, and would never try a higher load under a target.
  const target = isStrained ? 1 : Number((1 - caution * (1 - stated.targetUtilization!)).toFixed(3));
  return {
    ...found,
    margin: found.margin === undefined ? undefined : Math.max(found.margin, Number(caution.toFixed(2))),
    targetUtilization: fixed.targetUtilization ?? Math.min(found.targetUtilization ?? 1, target),
  };
}
