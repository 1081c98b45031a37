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
 * **What it counts.** A node is ready once it is Ready, not cordoned and, if it has a GPU label, offers a device. Until
 * then it is starting, and after `startTimeout` a shortfall with the reason `unschedulable`. It is not replaced.
 * Instances that cannot be created are a shortfall at once, for `stockout` or `quota`. `cancelShortfall` deletes both
 * kinds if they are idle, but never a Ready node, which may have devices that prescale cannot see, nor an instance
 * whose node has lost the pool's label.
 *
 * Without the cluster, it counts running instances as ready, warns and still grows. It then deletes no running node,
 * unless there is no kubeconfig at all and you give `busyHosts`. Such a node goes undrained.
 *
 * **Zones.** In three zones an order of 10 gives 12, or 9 if the maximum is 10. Under an autoscaler whose total maximum
 * is less than three, it moves by single nodes. Where one zone is already larger than its share, GKE's resize would
 * shrink it, so the smaller zones' instance groups are resized instead. The copies in a blue-green upgrade are not
 * taken for surplus, and no running node is deleted during an upgrade.
 *
 * **With the Cluster Autoscaler.** A higher minimum keeps nodes but adds none, which is why the size follows. If the
 * minimum takes longer than `operationWait`, a later tick or process sets the size. While the floor is raised, your own
 * minimum is kept in the ConfigMap `prescale-gke.PROJECT.LOCATION.CLUSTER.POOL`. One that you set meanwhile becomes the
 * new original. Without the cluster, set `originalMinNodes`, or a restart keeps a raised floor.
 *
 * A minimum for each zone falls in whole steps. So after `cancelShortfall` or `removeHosts`, the pool can stand above
 * its floor until the autoscaler removes the difference. The autoscaler may also trim a zone that is above that
 * minimum, and `gke` then refills the smaller zones.
 *
 * **Busy nodes.** The autoscaler knows nothing of `busyHosts`. So each busy node gets the annotations
 * `cluster-autoscaler.kubernetes.io/scale-down-disabled` and `prescale/busy`, and loses both once it is idle, in mode
 * `off` too. The first is left alone where you set it. While a busy node cannot be marked, the floor does not fall.
 *
 * **Draining.** Without the autoscaler it shrinks from the largest zone:
 *
 * 1. It picks an idle node: one with only DaemonSet pods, placeholders and the controller-owned pods of `kube-system`.
 *    It passes over one that a PodDisruptionBudget holds, or that has
 *    `cluster-autoscaler.kubernetes.io/scale-down-disabled: "true"`.
 * 2. It cordons the node, marks it with the annotation `prescale/cordoned`, and checks again that it is idle.
 * 3. It evicts what is left, and once that has gone deletes the instance through its group.
 *
 * It lifts its own cordon when the need returns, in mode `off`, and when a budget blocks the drain for ten minutes.
 * `removeHosts` takes the same steps, with the Cluster Autoscaler too, and there lowers the floor with the nodes.
 *
 * A write that GKE refuses during another operation fails as `busy`. Open operations are held in memory, so one that
 * fails across a restart is not reported, though its stuck instances are.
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
