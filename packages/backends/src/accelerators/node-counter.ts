import type { NodeShape, NodeSurvey } from '@prescale/core';
import { type Batch, firstFit, type Group } from './first-fit.js';
import { isDevice } from './readiness.js';
import { type Claim, fill, occupy, type Room, roomOf } from './room.js';

/** A pod of one of the pool's workloads. */
export interface Replica extends Claim {
  readonly workload: string;
}

/** A node that the pool has. */
export interface Host {
  /** What the pods of others leave. */
  readonly room: Room;
  readonly replicas: readonly Replica[];
  /** It counts even without replicas. */
  readonly isHeld?: boolean;
  /** It takes no more pods. */
  readonly isClosed?: boolean;
}

/** A pool at one moment. */
export interface Layout {
  readonly shapes: Readonly<Record<string, Claim>>;
  readonly hosts?: readonly Host[];
  /** The pods of others that wait for room here. */
  readonly waiting?: readonly Claim[];
  /** What a new node offers. Without it, one node is asked for if any pod lacks room. */
  readonly node?: NodeShape;
  /** The least count while a replica fits nowhere, for a pool whose nodes may have devices that they do not show. */
  readonly leastInDoubt?: number;
}

/**
 * Counts the nodes that a pool needs. Pods stay where they run. Further ones go, largest first, onto the nodes in use,
 * then the empty ones from the smallest up, then new ones. A workload with no count keeps the replicas that it has.
 */
export function nodeCounter({
  shapes,
  hosts = [],
  waiting = [],
  node,
  leastInDoubt = 0,
}: Layout): NodeSurvey['nodesFor'] {
  const empty = node && roomOf(node);
  const unlimited: Group[] = empty ? [{ room: empty, nodes: Infinity, isUsed: false, isNew: true }] : [];
  const { ranked, running } = rankReplicas(hosts);
  const workloads = Object.keys(shapes).sort();
  const kinds: (Batch & { workload?: string })[] = [
    ...workloads.map((workload) => ({ workload, claim: shapes[workload]!, pods: 0 })),
    ...batchesOf(waiting),
  ];
  const perNode = new Map(kinds.map((kind) => [kind, empty ? fill(empty, kind.claim, Infinity).placed : 0]));
  kinds.sort((a, b) => perNode.get(a)! - perNode.get(b)!);

  return (replicas) => {
    const wanted = new Map(workloads.map((name) => [name, wholeCount(replicas[name]) ?? running.get(name) ?? 0]));
    const present = ranked.map(({ host, full, ranks }) => {
      const kept = host.replicas.filter(({ workload }, at) => ranks[at]! < (wanted.get(workload) ?? Infinity));
      const room = kept.length === host.replicas.length ? full : kept.reduce(occupy, host.room);
      return { room, nodes: 1, isUsed: kept.length > 0 || host.isHeld === true, isClosed: host.isClosed };
    });
    const open = present.filter(({ isClosed }) => !isClosed);
    const closed = present.filter(({ isClosed }) => isClosed);
    const idle = open.filter((group) => !group.isUsed).sort((a, b) => devicesIn(a.room) - devicesIn(b.room));

    let groups: Group[] = [...open.filter(isUsed), ...idle, ...unlimited];
    let isAnyLeft = false;
    let least = 0;
    for (const { workload, claim, pods } of kinds) {
      const further = workload === undefined ? pods : wanted.get(workload)! - (running.get(workload) ?? 0);
      const fitted = firstFit(groups, { claim, pods: further });
      groups = fitted.groups;
      isAnyLeft ||= fitted.left > 0;
      if (fitted.left > 0 && workload !== undefined) least = leastInDoubt;
    }

    // A count cannot say which idle nodes go, so one that is too small to use counts while a later one is needed.
    const used = groups.slice(0, groups.findLastIndex(isUsed) + 1);
    const toLearnFrom = !empty && isAnyLeft ? 1 : 0;
    // An empty closed node is part of the pool's size, and would otherwise stand in for a new one that is needed.
    const isGrowing = toLearnFrom > 0 || used.some(({ isNew }) => isNew);
    const counted = [...used, ...(isGrowing ? closed : closed.filter(isUsed))];
    const count = counted.reduce((sum, { nodes }) => sum + nodes, toLearnFrom);
    return Math.max(least, count);
  };
}

const isUsed = (group: Group) => group.isUsed;

const devicesIn = ({ free }: Room): number =>
  Object.entries(free).reduce((sum, [name, amount]) => sum + (isDevice(name) ? amount : 0), 0);

function wholeCount(count: number | undefined): number | undefined {
  if (typeof count !== 'number' || Number.isNaN(count)) return undefined;
  return Math.min(Number.MAX_SAFE_INTEGER, Math.max(0, Math.ceil(count)));
}

/**
 * A replica stays for as long as its workload has more than its rank. A ReplicaSet shrinks where its pods are most
 * crowded, so the first pod on every node outlasts the second on any.
 */
function rankReplicas(hosts: readonly Host[]) {
  const ranked = hosts.map((host) => ({ host, full: host.replicas.reduce(occupy, host.room), ranks: [] as number[] }));
  const places = ranked.flatMap(({ host, ranks }) => {
    const seen = new Map<string, number>();
    return host.replicas.map(({ workload }, at) => ({ workload, ranks, at, depth: next(seen, workload) }));
  });
  const running = new Map<string, number>();
  for (const { workload, ranks, at } of places.sort((a, b) => a.depth - b.depth)) ranks[at] = next(running, workload);
  return { ranked, running };
}

function next(counts: Map<string, number>, key: string): number {
  const count = counts.get(key) ?? 0;
  counts.set(key, count + 1);
  return count;
}

function batchesOf(claims: readonly Claim[]): Batch[] {
  const batches = new Map<string, Batch>();
  for (const claim of claims) {
    const key = JSON.stringify(claim);
    batches.set(key, { claim, pods: (batches.get(key)?.pods ?? 0) + 1 });
  }
  return [...batches.values()];
}
