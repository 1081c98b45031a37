import type { Backend, Context } from '@prescale/core';
import { type NodeHost, nodeMarker } from '../cloud/node-marker.js';
import { noteRecord } from '../cloud/record.js';
import type { CloudBackend } from '../cloud-policy/cloud.js';
import { createPolicy } from '../cloud-policy/policy.js';
import { FOLLOWED, type Provider, type Reading } from '../cloud-policy/provider.js';
import { createApi as createClusterApi } from '../kubernetes/client/api.js';
import { rightsTo } from '../kubernetes/client/rights.js';
import { NODES } from '../kubernetes/nodes/nodes.js';
import { standingWarning } from '../shared/standing-warning.js';
import { createApi } from './api.js';
import { checkAck } from './check.js';
import { type Seen, watchCluster } from './cluster.js';
import { isDisposable, namesOf, type Node, phaseOf, useOf } from './nodes.js';
import { type AckOptions, checkAckOptions, schema } from './options.js';
import { type Pool, poolCalls } from './pool.js';
import { watchShortage } from './shortage.js';
import { followTasks } from './tasks.js';

/** What `ack` returns: a backend that has these optional abilities for certain. */
export type AckBackend = CloudBackend & Required<Pick<Backend, 'nodeLabels'>>;

interface PoolReading extends Reading<NodeHost & { readonly listed: Node }> {
  readonly pool: Pool;
  readonly seen: Seen;
}

// Past every use that a node can have.
const STUBBORN = 10;

/**
 * Scales a node pool of Alibaba Cloud ACK, in nodes.
 *
 * With ACK's auto scaling on, it steers `min_instances` and leaves removals to ACK. Without it, it grows by the
 * desired size, and shrinks by draining and removing named nodes.
 *
 * The pool's nodes carry the label `alibabacloud.com/nodepool-id`, which is the backend's `nodeLabels`. A node that is
 * not yet `Ready`, or no longer, or has a GPU label and no allocatable device, counts as starting unless ACK reports an
 * error on it. `busyHosts` may name a node by its node name, host name, instance name, instance ID or IP address.
 *
 * **With auto scaling,** busy nodes are marked as `gke` marks them, and while one cannot be, the floor does not fall.
 * Your own minimum is kept in the ConfigMap `prescale-ack.CLUSTER.POOL`, and one that you set meanwhile becomes the new
 * original. If you give `originalMinNodes`, change your minimum there: prescale overwrites an edit made in the console,
 * and in mode `off` lowers one that is above the option.
 *
 * **Without it,** a node whose drain failed goes to the back, and while the cluster fails to say which nodes have pods,
 * none goes. Subscription instances are never removed, as ACK would not release them. Nor are those whose `source` is
 * not `ess`, which you added yourself. One removal runs at a time, of up to 100 nodes, and only while the pool is
 * `active`. If its answer is lost, no other starts for two minutes, unless its nodes have gone by then. Mode `off`
 * leaves the size alone.
 *
 * **`removeHosts`** drains and releases the named nodes, except those that are busy or have a workload's pod. With auto
 * scaling it first lowers the floor, and refuses increases as `busy` until its next call, or for three minutes.
 *
 * **Shortfalls.** Orders are a shortfall once their task fails for lack of stock or quota. They also are after ten
 * minutes in which an idle pool gains no machine, as happens when a restart loses the task. The reason is then given as
 * `stockout`, and the message says what is known.
 *
 * `cancelShortfall` lowers the desired size to the machines that exist, and never further. Nodes that failed for lack
 * of stock or quota are removed by name, in a second call if there were both. With auto scaling it lowers the floor
 * instead.
 *
 * If a stuck order is filled just as the desired size is lowered, ACK removes a node of its own choice, undrained. So
 * while any node is busy or has a workload's pod, prescale leaves the desired size alone, and only stops counting those
 * orders. A machine that comes for one is removed by name at the next tick, in mode `off` too, and is billed until
 * then. With neither the cluster's pods nor `busyHosts`, prescale knows of no work, and treats the pool as idle.
 *
 * @example
 * ack({ region: 'cn-hangzhou', clusterId: 'c82e6987e2961', nodePoolId: 'np31da1b38983f' });
 */
export function ack(options: AckOptions): AckBackend {
  checkAckOptions(options);
  const api = createApi(options);
  const calls = poolCalls(api, options);
  const nodeLabels = { 'alibabacloud.com/nodepool-id': options.nodePoolId };
  const clusterApi = createClusterApi(options.kubeConfig);
  const cluster = watchCluster(clusterApi, nodeLabels);
  const record = noteRecord(clusterApi, recordNameOf(options), options);
  const shortages = watchShortage();
  // Nodes that would not drain go last, so that they do not block every later removal.
  const stubborn = new Set<string>();
  const tasks = followTasks(api, ({ removes }, why) => {
    for (const id of removes) stubborn.add(id);
    if (removes.length === 0) shortages.setFailure(why);
  });
  const warnFailed = standingWarning('ack-nodes-failed');

  async function read(context: Context): Promise<PoolReading> {
    await tasks.poll(context);
    // The cluster first, as a withdrawal has to follow the reading of the pool closely.
    const seen = await cluster(context);
    const pool = seen.complete(await calls.read(context));
    const { state, autoScaling } = pool;
    const removing = tasks.open().flatMap(({ removes }) => removes);
    const machines = pool.nodes.map((listed) => ({
      id: listed.instance_id,
      names: namesOf(listed),
      phase: removing.includes(listed.instance_id) ? 'leaving' : phaseOf(listed),
      node: seen.view.nodes?.get(listed.node_name ?? ''),
      listed,
    }));
    for (const id of stubborn) if (!machines.some((one) => one.id === id)) stubborn.delete(id);
    const failed = machines.filter(({ phase }) => phase === 'failed' || phase === 'stuck').length;
    warnFailed(failed > 0 ? `${failed} of the pool's nodes failed or went offline` : undefined, context);

    return {
      pool,
      seen,
      machines,
      size: autoScaling ? machines.filter(({ phase }) => phase !== 'leaving').length : pool.requested,
      existing: pool.machines,
      holdsRemovals: state !== 'active' || removing.length > 0,
      ...shortages.of(pool, state !== 'active' || tasks.open().length > 0, context.now),
      ...(autoScaling && { ...autoScaling, isAutoscaled: true, ...(await record.load(seen.view, context)) }),
    };
  }

  async function request(count: number, { pool }: PoolReading, context: Context) {
    tasks.add(await calls.request(count, pool, context), [], context);
    if (count > pool.requested) shortages.setFailure(undefined);
  }

  const provider: Provider<PoolReading> = {
    name: 'ack',
    title: 'node pool',
    atRiskCode: 'ack-busy-hosts-ignored',
    // The IDs travel in the URL.
    mostAtOnce: 100,
    takesOneWrite: true,
    markers: [nodeMarker(clusterApi)],
    read,
    resize: request,
    setMinimum: request,
    saveNote: record.save,

    async remove(machines, { pool }, context) {
      const ids = machines.map(({ id }) => id);
      const task = await calls.remove(ids, pool, context);
      tasks.add(task, ids, context);
      return task && FOLLOWED;
    },

    async vet(machines, cause, { seen, isAutoscaled }) {
      // ACK's auto scaling sees to the nodes that failed.
      if (machines.length === 0 || (cause === 'shortfall' && isAutoscaled)) return [];
      const nodes = machines.map(({ listed }) => listed);
      const work = await (cause === 'faulty' ? seen.certainWorkOn(nodes) : seen.workOn(nodes));
      return machines
        .map((one, index) => ({ ...one, rank: useOf(one.listed, work[index]) + (stubborn.has(one.id) ? STUBBORN : 0) }))
        .filter(({ listed }, index) => isDisposable(listed) && !(cause === 'faulty' && work[index]));
    },

    hasWork: async ({ seen, pool }) => (await seen.workOn(pool.nodes)).includes(true),
    whyHeld: () => 'while its nodes are busy, on subscription or added by hand',

    check(context) {
      const toMark = rightsTo(options.busyHosts ? ['patch'] : [], NODES, 'mark busy nodes');
      return checkAck(clusterApi, calls, [...record.rights, ...toMark], context);
    },
  };
  return { ...createPolicy(provider, options).backend, nodeLabels };
}

/** The JSON Schema of the options, without `credentials`, `kubeConfig` and `busyHosts`. */
ack.schema = schema;

function recordNameOf({ clusterId, nodePoolId }: AckOptions): string {
  return `prescale-ack.${clusterId}.${nodePoolId}`.toLowerCase().replaceAll('_', '-');
}
