import { type Labels, MINUTE_MS, type NodeShape, type PodShape } from '@prescale/core';
import type { CardFault } from '../../accelerators/faults.js';
import type { Host, Layout, Replica } from '../../accelerators/node-counter.js';
import { gpuTypeOf } from '../../accelerators/providers.js';
import { mostOf, only, parseQuantities } from '../../accelerators/quantity.js';
import { hasReadyCondition, isDevice } from '../../accelerators/readiness.js';
import { type Claim, fill, occupy, type Room, roomOf } from '../../accelerators/room.js';
import { cordonedFor } from '../nodes/drain.js';
import type { NodeWithPods } from '../nodes/nodes.js';
import { parseSelector, selectorOf } from '../objects/label-selector.js';
import { claimOf, newestOf, requestsOf } from '../objects/pod-requests.js';
import { belongsToNode, isPlaceholder, isWork } from '../objects/pods.js';
import type { Pod } from '../objects/types.js';
import { stuckSurge } from '../objects/unschedulable.js';

/** One of a pool's nodes. */
export interface Member extends NodeWithPods {
  readonly faults: readonly CardFault[];
  /** Whether what it says of its resources can be believed. */
  readonly hasStarted: boolean;
}

/** All that a survey has read. */
export interface Reading {
  readonly shapes: Readonly<Record<string, PodShape>>;
  readonly members: readonly Member[];
  /** The cluster's pods that have no node. */
  readonly pending: readonly Pod[];
  readonly poolLabels: Labels;
  readonly node: NodeShape | undefined;
  /** The backend asks for nodes of one size, so whichever idle nodes there are now, it counts each as a new one. */
  readonly ignoresIdle?: boolean;
  readonly now: number;
}

type Owner = (pod: Pod) => string | undefined;

// A pod that ends this soon frees its room before a node could arrive. One that is this late is stuck.
const SOON_MS = 5 * MINUTE_MS;

/** Sorts a pool's pods into the replicas of its workloads, and the room that others take or wait for. */
export function layoutOf(reading: Reading): Layout {
  const { shapes, members, pending, node, now } = reading;
  const ownerOf = ownersIn(shapes);
  const seated = members.flatMap((member) => seat(member, ownerOf, reading) ?? []);
  const waiting = pending.filter((pod) => ownerOf(pod) === undefined && waitsForPool(pod, reading)).map(claimOf);
  const podsOf = new Map(Object.keys(shapes).map((name) => [name as string | undefined, [] as Pod[]]));
  for (const pod of [...members.flatMap(({ pods }) => pods), ...pending]) podsOf.get(ownerOf(pod))?.push(pod);
  const asRun = Object.entries(shapes).map(([name, shape]) => [name, withInjected(shape, podsOf.get(name)!)] as const);
  const surge = [...podsOf.values()].flatMap((pods) => stuckSurge(pods, now) ?? []).map(claimOf);
  return {
    shapes: Object.fromEntries(asRun),
    hosts: seated.map(({ host }) => host),
    waiting: [...waiting, ...surge, ...seated.flatMap(({ displaced }) => displaced)],
    node,
    leastInDoubt: readyInDoubt(reading),
  };
}

/** How many nodes are Ready, if one of them shows none of a device that a workload asks for. It may yet have it. */
function readyInDoubt({ shapes, members }: Reading): number {
  const wanted = Object.entries(only(mostOf(Object.values(shapes).map(({ requests }) => requests)), isDevice));
  const ready = members.filter((member) => hasReadyCondition(member.node) && !isLeaving(member));
  const offers = ready.map(({ node }) => parseQuantities(node.status?.allocatable));
  return offers.some((offer) => wanted.some(([name, amount]) => amount > 0 && !offer[name])) ? ready.length : 0;
}

/** The names of the nodes with which nothing would be lost. */
export function idleAmong(nodes: readonly NodeWithPods[], shapes: Reading['shapes']): string[] {
  const ownerOf = ownersIn(shapes);
  const idle = nodes.filter(({ pods }) => !pods.some((pod) => isWork(pod) || ownerOf(pod) !== undefined));
  return idle.map(({ node }) => node.metadata.name);
}

/** A node with its pods, and those of others that a faulty card leaves without room. An empty starting node is new. */
function seat(member: Member, ownerOf: Owner, { node: usual, ignoresIdle, now }: Reading) {
  const { node, faults, hasStarted } = member;
  const pods = member.pods.filter((pod) => !isPlaceholder(pod));
  const isNeeded = (pod: Pod) => isWork(pod) || ownerOf(pod) !== undefined;
  const replicaOf = (pod: Pod) => (pod.metadata.deletionTimestamp ? undefined : ownerOf(pod));
  const isEmpty = !pods.some(isNeeded);
  const isFaulty = faults.length > 0;
  if (isEmpty && (!hasStarted || ((ignoresIdle || isLeaving(member)) && !isFaulty))) return undefined;

  const isUsual = !hasStarted && usual !== undefined;
  const staying = pods.filter((pod) => !endsSoon(pod, now) && !(isUsual && belongsToNode(pod)));
  const empty = isUsual ? roomOf(usual) : ownRoom(member);
  const displaced = isFaulty ? displacedFrom(empty, staying) : [];
  const running = staying.filter((pod) => !displaced.includes(pod));
  const isShut = node.spec?.unschedulable === true || isLeaving(member) || !hasReadyCondition(node);

  const host: Host = {
    room: running
      .filter((pod) => replicaOf(pod) === undefined)
      .map(claimOf)
      .reduce(occupy, empty),
    replicas: running.flatMap((pod): Replica[] => {
      const workload = replicaOf(pod);
      return workload === undefined ? [] : [{ ...claimOf(pod), workload }];
    }),
    isHeld: isFaulty || pods.some((pod) => isNeeded(pod) && replicaOf(pod) === undefined),
    isClosed: isShut || displaced.length > 0 || (isFaulty && isEmpty),
  };
  const others = displaced.filter((pod) => isWork(pod) && ownerOf(pod) === undefined);
  return { host, displaced: others.map((pod): Claim => ({ ...claimOf(pod), cards: undefined })) };
}

function ownRoom({ node: { metadata, status }, faults }: Member): Room {
  const [allocatable, capacity] = [parseQuantities(status?.allocatable), parseQuantities(status?.capacity)];
  const indexes = faults.map(({ index }) => index);
  return roomOf({ allocatable, capacity: { ...allocatable, ...capacity }, labels: metadata.labels }, indexes);
}

/** The pods that the healthy cards cannot hold. */
function displacedFrom(healthy: Room, pods: readonly Pod[]): Pod[] {
  let room = healthy;
  return pods.filter((pod) => {
    const filled = fill(room, claimOf(pod), 1);
    room = filled.room;
    return filled.placed === 0;
  });
}

function isLeaving({ node }: Member): boolean {
  const isMarked = node.spec?.taints?.some(({ key }) => key === 'ToBeDeletedByClusterAutoscaler') ?? false;
  return isMarked || cordonedFor(node) !== undefined || node.metadata.deletionTimestamp !== undefined;
}

function endsSoon({ metadata }: Pod, now: number): boolean {
  return Math.abs(Date.parse(metadata.deletionTimestamp ?? '') - now) <= SOON_MS;
}

function ownersIn(shapes: Reading['shapes']): Owner {
  const tests = Object.entries(shapes).flatMap(([name, { namespace, selector, labels = {} }]) => {
    const text = selector || selectorOf(labels);
    return text ? [{ name, namespace, matches: parseSelector(text) }] : [];
  });
  return (pod) => {
    if (isPlaceholder(pod) || belongsToNode(pod)) return undefined;
    const { namespace: own, labels = {} } = pod.metadata;
    return tests.find(({ namespace = own, matches }) => namespace === own && matches(labels))?.name;
  };
}

/** It must name the pool or its type of GPU: a pod that could go anywhere is no reason to buy a GPU node. */
function waitsForPool(pod: Pod, { poolLabels, node }: Reading): boolean {
  const { nodeSelector = {}, schedulingGates = [] } = pod.spec;
  if (!isWork(pod) || pod.metadata.deletionTimestamp || schedulingGates.length > 0) return false;
  const labels = { ...node?.labels, ...poolLabels };
  const selected = Object.entries(nodeSelector);
  if (selected.some(([key, value]) => (labels[key] ?? value) !== value)) return false;
  const namesPool = Object.entries(poolLabels).every(([key, value]) => nodeSelector[key] === value);
  return namesPool || (gpuTypeOf(nodeSelector) !== undefined && selected.every(([key]) => key in labels));
}

/** Injected sidecars, LimitRanges and RuntimeClasses add to a pod what its template does not show. */
function withInjected(shape: PodShape, pods: readonly Pod[]): Claim {
  const pod = newestOf(pods);
  const actual = only(pod ? requestsOf(pod.spec) : {}, (name) => name === 'cpu' || name === 'memory');
  return { ...shape, requests: mostOf([shape.requests, actual]) };
}
