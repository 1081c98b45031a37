import { type Context, SECOND_MS, toPrescaleError } from '@prescale/core';
import type { CardFault, CardFaultSource } from '../../accelerators/faults.js';
import { parseQuantities } from '../../accelerators/quantity.js';
import { hasDevice } from '../../accelerators/readiness.js';
import { among } from '../../shared/busy-hosts.js';
import { standingWarning } from '../../shared/standing-warning.js';
import type { NodeWithPods } from '../nodes/nodes.js';
import { belongsToNode } from '../objects/pods.js';

type Tracker = (
  nodes: readonly NodeWithPods[],
  context: Context,
) => Promise<(NodeWithPods & { faults: CardFault[] })[]>;

// Longer than a query of Prometheus may take by default, and short enough to leave the survey its time.
const PATIENCE_MS = 15 * SECOND_MS;

/** Gives each node its faulty cards, and reports each card once. While the source fails, its last answer stands. */
export function faultTracker(source: CardFaultSource | undefined): Tracker {
  const warn = standingWarning('card-faults-unknown');
  let known: readonly CardFault[] = [];
  let reported = new Set<string>();

  async function refresh(source: CardFaultSource, context: Context) {
    try {
      known = (await askInTime(source, context)).map((fault) => ({ ...fault, seenAt: fault.seenAt ?? context.now }));
      warn(undefined, context);
    } catch (error) {
      if (context.signal.aborted) throw error;
      warn(`Cannot tell which cards are faulty, so the last answer stands. ${toPrescaleError(error).message}`, context);
    }
  }

  return async (nodes, context) => {
    // Until a driver is installed no exporter runs, and the source would rightly say that it knows nothing.
    const hasCards = known.length > 0 || nodes.some(({ node }) => hasDevice(parseQuantities(node.status?.capacity)));
    if (source && nodes.length > 0 && hasCards) await refresh(source, context);
    const before = reported;
    reported = new Set();
    return nodes.map((entry) => {
      const { name, uid } = entry.node.metadata;
      const faults = faultsOf(entry, known);
      for (const { card, reason } of faults) {
        const key = `${name} ${uid} ${card}`;
        reported.add(key);
        if (before.has(key)) continue;
        const message = `Card ${card} of node ${name} has failed (${reason}). It is no longer capacity, and the node goes once it is idle`;
        context.emit({ level: 'warning', code: 'card-faulty', message, data: { node: name, card, reason } });
      }
      return { ...entry, faults };
    });
  };
}

function faultsOf({ node: { metadata }, pods }: NodeWithPods, all: readonly CardFault[]): CardFault[] {
  // An exporter that is not told its node's name gives that of its own pod.
  const exporters = pods.filter(belongsToNode).map((pod) => pod.metadata.name);
  const isItsName = among([metadata.name, metadata.labels?.['kubernetes.io/hostname'] ?? metadata.name, ...exporters]);
  const madeAt = Date.parse(metadata.creationTimestamp ?? '');
  const own = all.filter(({ node, seenAt = Infinity }) => isItsName(node) && !(seenAt < madeAt));
  return [...new Map(own.map((fault) => [fault.card, fault])).values()];
}

async function askInTime(source: CardFaultSource, context: Context): Promise<readonly CardFault[]> {
  const deadline = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new Error('The source did not answer in time'));
      deadline.abort();
    }, PATIENCE_MS);
  });
  try {
    const signal = AbortSignal.any([context.signal, deadline.signal]);
    return await Promise.race([source.faultyCards({ ...context, signal }), late]);
  } finally {
    clearTimeout(timer);
  }
}
