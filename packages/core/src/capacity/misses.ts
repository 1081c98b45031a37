import { type Latencies, LATENCY_KINDS, type LatencyKind, type LatencyLimits } from '../contracts/servers.js';
import type { ServerReport } from '../contracts/servers.js';

/** A bucket that is empty for a minute stands for about this share, as a tail never falls to nothing. */
const UNSEEN_TAIL = 0.001;
/** A limit that is further than this factor from both bounds around it is mostly a guess. */
const NEAR_BOUND = 1.2;
/** With only a mean, the odds of passing a time are taken to fall as this power. 1% then pass 3.2 or 1.7 times the mean. */
const TAILS = { firstToken: 4, latency: 4, perToken: 9 };

type Bound = NonNullable<Latencies['within']>[number];

/** The share of a report's requests that missed the objective, or nothing if it does not show that. */
export function missedShare(report: ServerReport, limits: LatencyLimits): number | undefined {
  const { finished, aborted = 0, waiting } = report;
  const shares = LATENCY_KINDS.flatMap((kind) => shareOver(kind, report[kind], limits[kind]) ?? []);
  // With no queue, a request that ends early was stopped by its user.
  const gaveUp = waiting === undefined || waiting >= 1 ? aborted : 0;
  if (shares.length === 0) return finished === 0 && gaveUp > 0 ? 1 : undefined;
  const met = shares.reduce((left, share) => left * (1 - share), 1);
  return gaveUp > 0 ? 1 - (met * finished) / (finished + gaveUp) : 1 - met;
}

/** Between two bounds, the odds of passing a time are taken to fall as a power of it. */
function shareOver(
  kind: LatencyKind,
  latencies: Latencies | undefined,
  limitMs: number | undefined,
): number | undefined {
  if (limitMs === undefined || !latencies) return undefined;
  if (!latencies.within?.length) return latencies.meanMs && 1 / (1 + (limitMs / latencies.meanMs) ** TAILS[kind]);
  const [below, above] = boundsAround(latencies.within, limitMs);
  if (!above) return 1 - below.share;
  const part = below.ms > 0 ? Math.log(limitMs / below.ms) / Math.log(above.ms / below.ms) : limitMs / above.ms;
  const oddsAt = ({ share }: Bound): number => (Math.max(0, 1 - share) + UNSEEN_TAIL) / (share + UNSEEN_TAIL);
  const odds = oddsAt(below) * (oddsAt(above) / oddsAt(below)) ** part;
  return Math.max(0, ((1 + 2 * UNSEEN_TAIL) * odds) / (1 + odds) - UNSEEN_TAIL);
}

/** A limit that falls far from the bounds of its histogram. `aboveMs` is absent past the last of them. */
export type CoarseLimit = { kind: LatencyKind; limitMs: number; belowMs: number; aboveMs?: number };

export function coarseLimits(report: ServerReport, limits: LatencyLimits): CoarseLimit[] {
  return LATENCY_KINDS.flatMap((kind) => {
    const [limitMs, within] = [limits[kind], report[kind]?.within];
    if (limitMs === undefined || !within?.length) return [];
    const [{ ms: belowMs }, above] = boundsAround(within, limitMs);
    const isNear = limitMs <= NEAR_BOUND * belowMs || (above && above.ms <= NEAR_BOUND * limitMs);
    return isNear ? [] : { kind, limitMs, belowMs, aboveMs: above?.ms };
  });
}

function boundsAround(within: readonly Bound[], limitMs: number): [Bound, Bound | undefined] {
  const below = within.findLast(({ ms }) => ms <= limitMs) ?? { ms: 0, share: 0 };
  return [below, within.find(({ ms }) => ms > limitMs && ms < Infinity)];
}
