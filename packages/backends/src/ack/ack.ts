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
