import type { Context, Notice } from '@prescale/core';
import { checkPermissions } from '../google/permissions.js';
import type { Api } from '../kubernetes/client/api.js';
import { rightsTo } from '../kubernetes/client/rights.js';
import { NODES } from '../kubernetes/nodes/nodes.js';
import { checkOptionalCluster } from '../kubernetes/nodes/optional-cluster.js';
import { recordRights } from '../kubernetes/nodes/original-minimum.js';
import { PODS } from '../kubernetes/objects/pods.js';
import { tryBusyHosts } from '../shared/busy-hosts.js';
import type { Container } from './container.js';
import type { GkeOptions } from './options.js';

const PERMISSIONS = [
  'container.clusters.get',
  'container.clusters.update',
  'container.operations.get',
  'compute.instanceGroupManagers.get',
  'compute.instanceGroupManagers.update',
  'compute.zoneOperations.get',
  'compute.zoneOperations.list',
];

/** The rights that `gke` lacks, in the project and in the cluster. It can grow without those in the cluster. */
export async function checkGke(
  api: Api,
  container: Container,
  options: GkeOptions,
  context: Context,
): Promise<Notice[]> {
  const { endpoint, computeEndpoint } = options;
  // Why a pool cannot be read is for `observe` to say.
  const pool = await container.pool(context).catch(() => undefined);
  const toDrain = 'drain and remove nodes';
  const rights = [
    ...rightsTo(['list'], NODES, 'see which nodes have their GPUs, and to remove nodes'),
    ...rightsTo(['patch'], NODES, options.busyHosts ? `mark busy nodes, and to ${toDrain}` : toDrain),
    ...rightsTo(['list'], PODS, toDrain),
    ...rightsTo(['create'], { ...PODS, subresource: 'eviction' }, toDrain),
    ...(!pool || pool.autoscaling?.enabled ? recordRights(options) : []),
  ];
  return [
    ...(await checkPermissions({ ...options, endpoint: endpoint ?? computeEndpoint }, PERMISSIONS, context)),
    ...(await checkOptionalCluster(api, rights, context)),
    ...(await tryBusyHosts(options.busyHosts, context)),
  ];
}
