import type { NodeShape, PodShape } from '../../contracts/packer.js';
import type { Band } from '../../sizing/band.js';
import { roundUp } from '../../sizing/round-up.js';
import type { Occupancy } from './occupancy.js';
import type { Claim } from './tenant.js';

/** A workload's claim, beside the others'. */
export interface Member extends Claim {
  readonly name: string;
  /** The room that one of its replicas takes, where the pool's largest takes 1. */
  readonly size: number;
}

/** One workload's occupancy at some time. */
export type Part = Occupancy & Pick<Member, 'name' | 'size'>;

/** A replica's size is that of its pods. Each goes by the resource of which it takes the largest share of a node. */
export function membersOf(claims: readonly Omit<Member, 'size'>[], node: NodeShape | undefined): Member[] {
  const offered = Object.entries(node?.allocatable ?? {}).filter(([, amount]) => amount > 0);
  const shareOf = (pod: PodShape): number =>
    Math.max(
      0,
      ...offered.map(([name, amount]) => (pod.claims?.[name] === 'all' ? 1 : (pod.requests[name] ?? 0) / amount)),
    );
  const shares = claims.map(({ shape }) =>
    (shape.workers ?? []).reduce((total, pod) => total + pod.count * shareOf(pod), shareOf(shape)),
  );
  const largest = Math.max(...shares);
  return claims.map((claim, i) => ({ ...claim, size: shares[i]! / largest || 1 }));
}

const sum = (parts: readonly Part[], of: (part: Part) => number): number =>
  parts.reduce((total, part) => total + of(part), 0);

/** The band of the total. Workloads rarely surprise at once, so together nine surprise as much as three alone. */
export function totalOf(parts: readonly Part[], present: number): Band {
  const median = sum(parts, ({ size, expected }) => size * expected);
  const surprise = sum(parts, ({ size, surprise }) => size * surprise) / Math.sqrt(Math.max(1, parts.length));
  const spread = Math.sqrt(median + surprise) - Math.sqrt(median);
  return { median, spread, toOrder: spread, toRelease: spread, drift: 0, present, followedAs: 'demand' };
}

/** Replicas that make up `total`, for a packer to fit: what each expects, and the rest as they are likely to need it. */
export function divide(total: number, parts: readonly Part[]): Record<string, number> {
  const mayGrow = parts.some(({ surprise }) => surprise > 0);
  const claimOf = (part: Part): number => (mayGrow ? part.surprise : part.expected);
  // A total is in whole replicas of the largest size, and that rounding is no margin.
  const spare = total - roundUp(sum(parts, ({ size, expected }) => size * expected));
  const eachClaim = spare / sum(parts, (part) => part.size * claimOf(part));
  const replicas: Record<string, number> = {};
  // What one is rounded up by, the next goes without, or each workload would add a replica of its own.
  let owed = 0;
  for (const part of parts.toSorted((a, b) => b.size - a.size)) {
    owed += part.size * (claimOf(part) && eachClaim * claimOf(part));
    const extra = claimOf(part) && Math.max(-part.expected, Math.ceil(owed / part.size - 1e-6));
    owed -= extra * part.size;
    replicas[part.name] = roundUp(part.expected + extra);
  }
  return replicas;
}
