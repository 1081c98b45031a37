import { type Context, type Labels, parseDuration, type PrescaleError } from '@prescale/core';
import type { Api } from '../kubernetes/client/api.js';
import { type ClusterView, viewCluster } from '../kubernetes/nodes/optional-cluster.js';
import type { OriginalMinimum } from '../kubernetes/nodes/original-minimum.js';
import { standingWarning } from '../shared/standing-warning.js';
import type { Container } from './container.js';
import { type Floor, limitsOf } from './floor.js';
import { createGroupReader, type Group } from './groups.js';
import { type Machine, watchMachines } from './machines.js';
import type { Operations } from './operations.js';
import { DEFAULTS, type GkeOptions } from './options.js';
import { isMidUpgrade, sizeOf } from './zones.js';

/** A node pool at one moment, with the writes that it has accepted counted in. Counts are over all zones. */
export interface State {
  readonly zones: readonly string[];
  readonly groups: readonly Group[];
  readonly machines: readonly Machine[];
  readonly cluster: ClusterView;
  readonly size: number;
  /** Absent without the Cluster Autoscaler. */
  readonly floor?: Floor;
  /** A write may not show yet, so any count of what to add or delete would be wrong. */
  readonly isChanging: boolean;
  readonly isFloorMoving: boolean;
  /** GKE is replacing nodes, and has more for a while than the pool's size. */
  readonly isUpgrading: boolean;
  /** Why a write has failed since the last read. */
  readonly failure?: PrescaleError;
}

interface Sources {
  readonly container: Container;
  readonly operations: Operations;
  readonly api: Api;
  readonly original: OriginalMinimum;
  readonly nodeLabels: Labels;
}

/** Returns a function that puts the state together from GKE, Compute Engine and the cluster. It never writes. */
export function createStateReader(sources: Sources, options: GkeOptions): (context: Context) => Promise<State> {
  const { container, operations, api, original, nodeLabels } = sources;
  const readGroups = createGroupReader(options);
  const machinesOf = watchMachines(parseDuration(options.startTimeout ?? DEFAULTS.startTimeout));
  const warnUnread = standingWarning('gke-nodes-unread');

  return async (context) => {
    const { open, failure } = await operations.follow(context);
    const pool = await container.pool(context);
    const groups = await readGroups(pool, context);
    const cluster = await viewCluster(api, nodeLabels, context);
    const unseen = "Ready nodes are counted from the pool's instance groups, which know nothing of GPUs or pods";
    warnUnread(cluster.nodes ? undefined : `${unseen}: ${cluster.problem}`, context);

    const zones = pool.locations?.length ? pool.locations : [...new Set(groups.map(({ zone }) => zone))];
    const size = sizeOf(groups);
    for (const order of open) order.hasLanded ||= order.sets === 'size' && size >= order.count;
    const coming = (sets: string) => open.findLast((order) => order.sets === sets && !order.hasLanded)?.count;

    let floor: Floor | undefined;
    if (pool.autoscaling?.enabled) {
      const { autoscaling } = pool;
      const limits = limitsOf(autoscaling, zones.length);
      const least = await original.of(limits, cluster, context);
      floor = { ...limits, min: coming('floor') ?? limits.min, original: least, autoscaling };
    }
    return {
      zones,
      groups,
      machines: machinesOf(groups, cluster.nodes, context.now),
      cluster,
      size: coming('size') ?? size,
      floor,
      isChanging: coming('size') !== undefined || groups.some(({ isChanging }) => isChanging),
      isFloorMoving: coming('floor') !== undefined,
      isUpgrading: isMidUpgrade(groups) || (pool.status === 'RECONCILING' && open.length === 0),
      failure: failure ?? groups.find((group) => group.failure)?.failure,
    };
  };
}
