import { type Context, isPrescaleError, MINUTE_MS } from '@prescale/core';
import type { Api } from '../client/api.js';
import { belongsToNode, isWork, PODS } from '../objects/pods.js';
import type { Node, Pod } from '../objects/types.js';
import { NODES, podsOn } from './nodes.js';

/** Why prescale empties a node: the pool has more than it needs, or this one is of no use. */
export type DrainReason = 'surplus' | 'faulty';

/** Where a drain stands. A node that is `kept` has work, or a disruption budget holds it, and is left as it was. */
export type Drain = 'empty' | 'draining' | 'kept';

// On the node, so that a later process can tell prescale's cordon from an operator's.
const REASON = 'prescale/cordoned';
const SINCE = 'prescale/cordoned-at';

// A node that will not empty would otherwise be paid for, and used by nobody, without end.
const GIVE_UP_AFTER_MS = 10 * MINUTE_MS;

/** `undefined` unless it was prescale that cordoned the node. */
export function cordonedFor({ metadata, spec }: Node): DrainReason | undefined {
  return spec?.unschedulable ? (metadata.annotations?.[REASON] as DrainReason | undefined) : undefined;
}

/** Takes an idle node as far towards empty as it goes without waiting. Call it again while it is `draining`. */
export async function drain(api: Api, node: Node, reason: DrainReason, context: Context): Promise<Drain> {
  const tenants = async () => (await podsOn(api, node.metadata.name, context)).filter((pod) => !belongsToNode(pod));
  const keep = async (): Promise<Drain> => {
    await uncordon(api, node, context);
    return 'kept';
  };

  let pods = await tenants();
  if (!cordonedFor(node)) {
    if (pods.some(isWork) || !(await evict(api, pods, { dryRun: ['All'] }, context))) return 'kept';
    if (!node.spec?.unschedulable) node = await cordon(api, node, reason, context);
    // The scheduler may have used the node up to the moment of the cordon.
    pods = await tenants();
  }
  if (pods.some(isWork)) return keep();
  if (pods.length === 0) return 'empty';

  const isAllowed = await evict(api, pods, {}, context);
  if ((await tenants()).length === 0) return 'empty';
  const tookMs = context.now - Date.parse(node.metadata.annotations?.[SINCE] ?? '');
  return !isAllowed && tookMs >= GIVE_UP_AFTER_MS ? keep() : 'draining';
}

/** Lifts prescale's own cordon, and no other. */
export async function uncordon(api: Api, node: Node, context: Context): Promise<void> {
  if (!cordonedFor(node)) return;
  const patch = { metadata: { annotations: { [REASON]: null, [SINCE]: null } }, spec: { unschedulable: null } };
  await api.patch({ ...NODES, name: node.metadata.name }, patch, context).catch((error: unknown) => {
    if (!isPrescaleError(error, 'not-found')) throw error;
  });
}

function cordon(api: Api, { metadata: { name } }: Node, reason: DrainReason, context: Context): Promise<Node> {
  const annotations = { [REASON]: reason, [SINCE]: new Date(context.now).toISOString() };
  return api.patch({ ...NODES, name }, { metadata: { annotations }, spec: { unschedulable: true } }, context);
}

/** Resolves to `false` at the first pod that a disruption budget holds. */
async function evict(api: Api, pods: readonly Pod[], options: object, context: Context): Promise<boolean> {
  for (const { name, namespace, uid, deletionTimestamp } of pods.map(({ metadata }) => metadata)) {
    if (deletionTimestamp) continue;
    // A StatefulSet's next pod has the same name, on another node.
    const deleteOptions = { ...options, preconditions: { uid } };
    const eviction = { apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name, namespace }, deleteOptions };
    try {
      await api.create({ ...PODS, namespace, name, subresource: 'eviction' }, eviction, context);
    } catch (error) {
      // A budget answers with a 429.
      if (isPrescaleError(error, 'rate-limited')) return false;
      if (!isPrescaleError(error, 'not-found') && !isPrescaleError(error, 'conflict')) throw error;
    }
  }
  return true;
}
