import { type Backend, parseDuration, PrescaleError } from '@prescale/core';
import { inCluster, type NodeProvider } from '../cloud/in-cluster.js';
import { noteRecord } from '../cloud/record.js';
import type { CloudBackend } from '../cloud-policy/cloud.js';
import { createPolicy } from '../cloud-policy/policy.js';
import { MAX_DELETIONS } from '../google/group.js';
import { checkPermissions } from '../google/permissions.js';
import { type Api, createApi } from '../kubernetes/client/api.js';
import { createContainer } from './container.js';
import { withMinimum } from './floor.js';
import { createOperations } from './operations.js';
import { checkGkeOptions, type GkeOptions, OPERATION_WAIT, schema } from './options.js';
import { createPoolReader, type Pool } from './state.js';
import { isMidUpgrade, planGrowth } from './zones.js';

/** What `gke` returns: a backend that has these optional abilities for certain. */
export type GkeBackend = CloudBackend & Required<Pick<Backend, 'nodeLabels'>>;

const PERMISSIONS = [
  ...['container.clusters.get', 'container.clusters.update', 'container.operations.get'],
  ...['compute.instanceGroupManagers.get', 'compute.instanceGroupManagers.update'],
  ...['compute.zoneOperations.get', 'compute.zoneOperations.list'],
];

/**
 * Scales a node pool of Google Kubernetes Engine, in nodes over all of its zones.
 *
 * With the Cluster Autoscaler on, it grows by raising the minimum and then the size, and shrinks only by lowering the
 * minimum. Without it, it grows by the size, and shrinks by draining and deleting named idle nodes.
 *
 * @example
 * gke({ project: 'my-project', location: 'us-central1', cluster: 'prod', nodePool: 'l4' });
 */
export function gke(options: GkeOptions): GkeBackend {
  checkGkeOptions(options);
  const api = createApi(options.kubeConfig);
  const pool = poolProvider(api, options);
  const { backend } = createPolicy(inCluster(pool, api, options), options);
  return {
    ...backend,
    nodeLabels: pool.nodeLabels,
    // The copies of an upgrade would pass for the work of an autoscaler.
    observe: async (context) => ({ isFloor: false, ...(await backend.observe(context)) }),
  };
}

/** The JSON Schema of the options, without `credentials`, `kubeConfig` and `busyHosts`. */
gke.schema = schema;

function poolProvider(api: Api, options: GkeOptions): NodeProvider<Pool> {
  const { project, location, cluster, nodePool } = options;
  const { endpoint = options.computeEndpoint, operationWait = OPERATION_WAIT } = options;
  const container = createContainer(options);
  const operations = createOperations(container);

  return {
    name: 'gke',
    title: `node pool ${nodePool}`,
    nodeLabels: { 'cloud.google.com/gke-nodepool': nodePool },
    record: noteRecord(api, `prescale-gke.${project.replace(':', '.')}.${location}.${cluster}.${nodePool}`, options),
    namesNodes: true,
    findsLostWrites: true,
    mostAtOnce: MAX_DELETIONS,
    read: createPoolReader(container, operations, options),

    async resize(count, { groups, zones }, context) {
      const growth = planGrowth(groups, zones, count);
      if ('perZone' in growth)
        return operations.send(container.setSize(growth.perZone), { sets: 'size', count }, context);
      if (isMidUpgrade(groups)) throw new PrescaleError('busy', 'The node pool is in a blue-green upgrade');
      for (const [group, size] of growth.sizes) await group.resize(size, context);
    },

    async remove(machines, { groups }, context) {
      for (const group of groups) {
        const instances = machines.filter((machine) => machine.group === group).map(({ instance }) => instance);
        await group.remove(instances, context);
      }
    },

    setMinimum: (count, { autoscaling, unit = 1 }, context) =>
      operations.send(
        container.setAutoscaling(withMinimum(autoscaling, count / unit)),
        { sets: 'floor', count },
        context,
      ),
    awaitFloor: (context) => operations.awaitFloor(parseDuration(operationWait), context),
    vet: (machines, _, { isUpgrading }) =>
      Promise.resolve(machines.filter(({ phase }) => !isUpgrading || phase === 'stuck')),
    hasNeverRun: ({ instance }) => instance.currentAction === 'CREATING' && instance.instanceStatus !== 'RUNNING',
    whyHeld: ({ isUpgrading }) => (isUpgrading ? 'while GKE is working on it' : undefined),
    // Why a pool cannot be read is for `observe` to say.
    mayBeAutoscaled: async (context) => {
      const pool = await container.pool(context).catch(() => undefined);
      return !pool || pool.autoscaling?.enabled === true;
    },
    check: (context) => checkPermissions({ ...options, endpoint }, PERMISSIONS, context),
  };
}
