import { formatDuration, MINUTE_MS, SECOND_MS, type Shortfall } from '@prescale/core';
import { trackOverdue } from '../inventory/overdue.js';
import type { NodeClaim, NodePool, Stockout } from './objects.js';

/** A static NodePool's orders, at one moment. */
export interface Orders {
  readonly pool: NodePool;
  readonly requested: number;
  /** The pool's own, without those that are being deleted. */
  readonly claims: readonly NodeClaim[];
  /** How many of its nodes have joined the cluster. */
  readonly joined: number;
  /** Of all pools. */
  readonly stockouts: readonly Stockout[];
}

/** Tells which orders are not coming. */
export interface ShortfallWatch {
  /** Takes each reading. `ignored` says why Karpenter makes no claims, if it makes none. */
  saw(orders: Orders, now: number): { shortfall?: Shortfall; ignored?: string };
  /** Takes each rise of the count, of which an earlier stockout says nothing. */
  raised(now: number): void;
}

// Karpenter makes a new claim at once, or at the latest in a minute, and each failure is an Event of its own.
const STOCKOUT_LASTS_MS = 5 * MINUTE_MS;
const CLAIM_WITHIN_MS = 2 * MINUTE_MS;
const QUOTA = /VcpuLimitExceeded|MaxSpotInstanceCountExceeded|quota/i;

export function watchShortfall(startTimeoutMs: number): ShortfallWatch {
  const [unclaimed, unjoined] = [trackOverdue(CLAIM_WITHIN_MS), trackOverdue(startTimeoutMs)];
  let raisedAt = -Infinity;

  return {
    // Events are timed in whole seconds.
    raised: (now) => void (raisedAt = now - (now % SECOND_MS)),

    saw({ pool, requested, claims, joined, stockouts }, now) {
      const [withoutClaim, withoutNode] = [unclaimed(requested, claims.length, now), unjoined(requested, joined, now)];
      const unlaunched = requested - Math.max(joined, claims.filter(({ status }) => status?.providerID).length);
      const recent = stockouts.filter(({ claim, time }) => isOf(pool, claim) && now - time < STOCKOUT_LASTS_MS);
      const latest = recent.toSorted((a, b) => b.time - a.time)[0];
      if (latest && latest.time >= raisedAt && unlaunched > 0) {
        const reason = QUOTA.test(latest.message) ? 'quota' : 'stockout';
        return { shortfall: { count: unlaunched, reason, message: latest.message } };
      }

      const ignored = withoutClaim > 0 && !latest ? whyIgnored(pool, requested) : undefined;
      const count = Math.min(requested - joined, Math.max(withoutNode, ignored ? withoutClaim : 0));
      if (count <= 0) return { ignored };
      const said = claims.flatMap(({ status }) => status?.conditions ?? []).find(({ message }) => message)?.message;
      const message = ignored ?? `no node has joined in ${formatDuration(startTimeoutMs)}. ${said ?? ''}`.trim();
      return { ignored, shortfall: { count, reason: 'unschedulable', message } };
    },
  };
}

/** The claim is gone, so only its name tells: the API server made it of the pool's name and five characters. */
function isOf({ metadata: { name } }: NodePool, claim: string): boolean {
  return claim.slice(0, -5) === `${name}-`.slice(0, 58);
}

/** Why Karpenter would launch nothing for a pool, if its status says so. */
export function faultOf({ metadata, status }: NodePool): string | undefined {
  const failed = status?.conditions?.find(({ type, status }) => type === 'Ready' && status === 'False');
  return failed && `The NodePool ${metadata.name} is not ready: ${failed.message ?? failed.reason}`;
}

function whyIgnored(pool: NodePool, requested: number): string {
  const { metadata, spec } = pool;
  const cause =
    requested > Number(spec.limits?.nodes)
      ? 'Raise its limits.nodes'
      : 'See that it runs, with the feature gate StaticCapacity';
  return faultOf(pool) ?? `Karpenter makes no NodeClaims for the replicas of the NodePool ${metadata.name}. ${cause}`;
}
