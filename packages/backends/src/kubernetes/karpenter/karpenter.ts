import { type Backend, type Context, isPrescaleError, type Notice, parseDuration, PrescaleError } from '@prescale/core';
import { amountOf } from '../../accelerators/quantity.js';
import { isNodeReady } from '../../accelerators/readiness.js';
import { checkCount } from '../../shared/check-count.js';
import { standingWarning } from '../../shared/standing-warning.js';
import { createApi, retryOnConflict } from '../client/api.js';
import { listerOf, ownObject } from '../client/cached-reads.js';
import { type Caches, cachesIn, NO_CACHES, WHOLE_CLUSTER } from '../client/caches.js';
import { checkKubernetesOptions } from '../client/options.js';
import { checkRights, rightsTo } from '../client/rights.js';
import { deviceAdder, INVENTORY_RIGHTS, takeInventory } from '../inventory/inventory.js';
import type { NodeWithPods } from '../nodes/nodes.js';
import { TO_WATCH } from '../targets/rights.js';
import { nodesInUse } from './nodes-in-use.js';
import { EVENTS_NAMESPACE, NODE_CLAIMS, NODE_POOLS, type NodePool, POOL_LABEL, STOCKOUTS } from './objects.js';
import { type KarpenterOptions, schema, START_TIMEOUT } from './options.js';
import { hasNotes, NO_NOTES, notesFor, originalOf } from './original.js';
import { faultOf, watchShortfall } from './shortfall.js';

/** What `karpenter` returns: a backend that has these optional abilities for certain. */
export type KarpenterBackend = Backend &
  Required<Pick<Backend, 'nodeLabels' | 'release' | 'cancelShortfall' | 'check'>>;

type StaticPool = NodePool & { readonly spec: { readonly replicas: number } };

/**
 * A backend of nodes that sets the replicas of a static Karpenter NodePool, and never lowers them below the nodes in use.
 *
 * While any node has work, a node is in use if it has any pod but a DaemonSet's, even a finished one: Karpenter might
 * remove a busy node in its place. Karpenter deletes a claim that gets no machine, so a stockout is read from the Event
 * that it leaves. With the right to `watch`, a reading makes no request.
 *
 * Your own count is kept in the NodePool's annotation `prescale/original-replicas`. A release restores it, or the nodes
 * in use if those are more. A count that someone has set since is kept.
 *
 * @example
 * karpenter({ nodePool: 'l4' });
 */
export function karpenter(options: KarpenterOptions): KarpenterBackend {
  checkKubernetesOptions(schema, options);
  const { nodePool: name, kubeConfig } = options;
  const nodeLabels = { [POOL_LABEL]: name };
  const item = { ...NODE_POOLS.collection, name };
  const api = createApi(kubeConfig);
  const caches = cachesIn(kubeConfig, WHOLE_CLUSTER);
  const [list, listEvents] = [listerOf(api, caches), listerOf(api, cachesIn(kubeConfig, EVENTS_NAMESPACE))];
  const own = ownObject(api, caches, NODE_POOLS, name);
  const addDevices = deviceAdder(list);
  const shortfalls = watchShortfall(parseDuration(options.startTimeout ?? START_TIMEOUT));
  const [warnIgnored, warnHeld] = [
    standingWarning('karpenter-ignores-replicas'),
    standingWarning('karpenter-nodes-held'),
  ];

  async function readNodes(through: Caches, context: Context) {
    const { nodes } = await takeInventory(api, through, nodeLabels, context);
    const staying = nodes.filter(({ node }) => !node.metadata.deletionTimestamp);
    return { nodes: staying, inUse: await nodesInUse(staying, api, through, context) };
  }

  async function look(context: Context) {
    const pool = await asStatic(own.peek(context), name);
    const requested = pool.spec.replicas;
    const { nodes, inUse } = await readNodes(caches, context);
    const claims = (await list(NODE_CLAIMS, context, { labelSelector: `${POOL_LABEL}=${name}` })).filter(
      ({ metadata }) => metadata.labels?.[POOL_LABEL] === name && !metadata.deletionTimestamp,
    );
    const orders = { pool, requested, claims, joined: nodes.length, stockouts: await listEvents(STOCKOUTS, context) };
    return { pool, requested, nodes, inUse, ...shortfalls.saw(orders, context.now) };
  }

  /** Resolves to the replicas then in force. A fall rests on the server's word, as a cache may miss the newest pod. */
  function write(choose: (pool: StaticPool) => number, context: Context, isLast = false): Promise<number> {
    return retryOnConflict(async () => {
      const pool = await asStatic(own.readToWrite(context), name);
      const [before, wanted] = [pool.spec.replicas, choose(pool)];
      const least = wanted < before ? Math.min(before, (await readNodes(NO_CACHES, context)).inUse.count) : 0;
      const replicas = Math.max(wanted, least);
      if (replicas === before && !isLast) return before;
      if (replicas > before) shortfalls.raised(context.now);
      const annotations = isLast ? NO_NOTES : notesFor(pool, replicas);
      const metadata = { resourceVersion: pool.metadata.resourceVersion, annotations };
      await api.patch(item, { metadata, spec: { replicas } }, context);
      return replicas;
    });
  }

  return {
    nodeLabels,

    async observe(context) {
      const { pool, requested, nodes, inUse, shortfall, ignored } = await look(context);
      warnIgnored(ignored, context);
      warnHeld(inUse.heldInVain, context);
      const ready = Math.min(
        requested,
        (await addDevices({ nodes, pending: [] }, context)).nodes.filter(isReady).length,
      );
      const starting = requested - ready - (shortfall?.count ?? 0);
      // While a node is replaced, more may be in use than were asked for.
      const min = Math.min(requested, inUse.count);
      const limit = amountOf(pool.spec.limits?.nodes ?? NaN);
      return {
        requested,
        desired: requested,
        ready,
        starting,
        min,
        ...(limit >= 0 && { max: Math.max(min, Math.floor(limit)) }),
        shortfall,
      };
    },

    async scaleTo(count, context) {
      checkCount(count);
      return { accepted: await write(() => count, context) };
    },

    async cancelShortfall(context) {
      const { requested, shortfall } = await look(context);
      if (shortfall) await write(({ spec }) => Math.min(spec.replicas, requested - shortfall.count), context);
    },

    async release(context) {
      if (hasNotes(await asStatic(own.peek(context), name))) await write(originalOf, context, true);
    },

    async check(context) {
      const read = [NODE_POOLS, NODE_CLAIMS, STOCKOUTS].flatMap(({ collection }) => [
        ...rightsTo(['list'], collection),
        ...rightsTo(['watch'], collection, TO_WATCH),
      ]);
      const lacks = await checkRights(api, [...read, ...rightsTo(['patch'], item), ...INVENTORY_RIGHTS], context);
      if (lacks.some(({ level }) => level === 'error')) return lacks;
      const message = faultOf(await asStatic(own.peek(context), name));
      return message ? [...lacks, { level: 'error', code: 'karpenter-pool-unready', message } satisfies Notice] : lacks;
    },
  };
}

/** The JSON Schema of the options, without `kubeConfig`. */
karpenter.schema = schema;

/** A static pool's claims ask for no GPU, so Karpenter calls a node initialised before its driver is there. */
function isReady({ node }: NodeWithPods): boolean {
  return isNodeReady(node) && node.metadata.labels?.['karpenter.sh/initialized'] === 'true';
}

async function asStatic(reading: Promise<NodePool | undefined>, name: string): Promise<StaticPool> {
  const pool = await reading.catch((error: unknown) => {
    if (!isPrescaleError(error, 'not-found')) throw error;
    throw new PrescaleError('not-found', 'The cluster has no NodePools in karpenter.sh/v1. Is Karpenter installed?');
  });
  if (!pool) throw new PrescaleError('not-found', `There is no NodePool ${name}`);
  if (pool.spec.replicas !== undefined) return pool as StaticPool;
  const remedy = 'Make a new one that has, or for this one use the capacityBuffer or placeholders backend';
  throw new PrescaleError(
    'unsupported-target',
    `The NodePool ${name} has no spec.replicas, and cannot be given any. ${remedy}`,
  );
}
