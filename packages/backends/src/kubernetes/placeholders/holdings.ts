import type { Labels, Resources } from '@prescale/core';
import { isNodeReady } from '../../accelerators/readiness.js';
import { requestsOf } from '../objects/pod-requests.js';
import { hasEnded, isWork } from '../objects/pods.js';
import type { Node, Pod } from '../objects/types.js';
import { refusalOf } from '../objects/unschedulable.js';

/** What the cluster looks like. */
export interface Sight {
  readonly placeholders: readonly Pod[];
  readonly nodes: readonly { readonly node: Node; readonly pods: readonly Pod[] }[];
  /** Every pod that has no node yet. */
  readonly pending: readonly Pod[];
}

/** The nodes that the cluster's autoscaler is made to keep or bring, by what makes it do so. */
export interface Holdings {
  /** Nodes that real pods run on or wait for. */
  readonly forWork: number;
  /** The names of those that exist. */
  readonly busy: ReadonlySet<string>;
  /** The placeholders that each stand for a node more, those that are cheapest to give up first. */
  readonly holding: readonly Pod[];
  /** Those that share a node with work. While others are wanted they stay, or the next would land there in its turn. */
  readonly sharing: readonly Pod[];
  /** Those that stand for nothing, as they have ended. */
  readonly spent: readonly Pod[];
  readonly ready: number;
}

const USUAL_LABELS = { 'kubernetes.io/os': 'linux', 'kubernetes.io/arch': 'amd64' };

/** `perNode` is what one placeholder requests. */
export function holdingsIn(
  { placeholders, nodes, pending }: Sight,
  nodeSelector: Labels,
  perNode: Resources,
): Holdings {
  const waiting = pending.filter((pod) => isWork(pod) && !pod.metadata.deletionTimestamp);
  // A pod that has just preempted a placeholder is not on that node yet.
  const promised = new Set(waiting.map(({ status }) => status?.nominatedNodeName));
  const busy = nodes.filter(({ node, pods }) => pods.some(isWork) || promised.has(node.metadata.name));
  const busyNames = new Set(busy.map(({ node }) => node.metadata.name));

  const present = placeholders.filter(({ metadata }) => !metadata.deletionTimestamp);
  const spent = present.filter(hasEnded);
  const sharing = present.filter((pod) => !hasEnded(pod) && busyNames.has(pod.spec.nodeName ?? ''));
  const holding = present.filter((pod) => !hasEnded(pod) && !sharing.includes(pod)).sort(cheapestFirst);
  const held = new Set([...busyNames, ...holding.map(({ spec }) => spec.nodeName)]);
  const unplaced = waiting.filter((pod) => isRefused(pod) && selects(pod, nodeSelector, nodes) && fits(pod, perNode));
  return {
    forWork: busy.length + nodesOrderedBy(unplaced, perNode),
    busy: busyNames,
    holding,
    sharing,
    spent,
    ready: nodes.filter(({ node }) => held.has(node.metadata.name) && isNodeReady(node)).length,
  };
}

/** The autoscaler brings nodes for pods that wait, and a placeholder for each of those would double the order. */
function nodesOrderedBy(pods: readonly Pod[], perNode: Resources): number {
  const extended = Object.keys(perNode).filter((resource) => resource.includes('/'));
  const requests = pods.map(({ spec }) => requestsOf(spec));
  const shares = (extended.length > 0 ? extended : Object.keys(perNode)).map(
    (resource) => requests.reduce((sum, one) => sum + (one[resource] ?? 0), 0) / perNode[resource]!,
  );
  return Math.ceil(Math.max(0, ...shares) - 1e-9) || 0;
}

const isRefused = (pod: Pod): boolean => refusalOf(pod) !== undefined && !pod.status?.nominatedNodeName;

/** A pod that waits for other nodes brings none of these, so a label that nothing here vouches for rules it out. */
function selects({ spec: { nodeSelector = {} } }: Pod, labels: Labels, nodes: Sight['nodes']): boolean {
  const isWithin = (some: Labels, all: Labels) => Object.entries(some).every(([key, value]) => all[key] === value);
  return (
    isWithin(labels, nodeSelector) ||
    isWithin(nodeSelector, { ...USUAL_LABELS, ...labels }) ||
    nodes.some(({ node }) => isWithin(nodeSelector, node.metadata.labels ?? {}))
  );
}

/** No node comes for a pod that asks for more accelerators than one has. */
function fits({ spec }: Pod, perNode: Resources): boolean {
  const requests = requestsOf(spec);
  return Object.entries(perNode).every(([name, amount]) => !name.includes('/') || (requests[name] ?? 0) <= amount);
}

/** One that has no node yet costs nothing to give up, and the newest of those has waited least. */
function cheapestFirst(a: Pod, b: Pod): number {
  const age = ({ metadata }: Pod): string => `${metadata.creationTimestamp} ${metadata.name}`;
  return Number(Boolean(a.spec.nodeName)) - Number(Boolean(b.spec.nodeName)) || (age(a) < age(b) ? 1 : -1);
}
