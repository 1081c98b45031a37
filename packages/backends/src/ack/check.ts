import type { Context, Notice } from '@prescale/core';
import { createApi } from '../kubernetes/client/api.js';
import { rightsTo } from '../kubernetes/client/rights.js';
import { NODES } from '../kubernetes/nodes/nodes.js';
import { checkOptionalCluster } from '../kubernetes/nodes/optional-cluster.js';
import { PODS } from '../kubernetes/objects/pods.js';
import { tryBusyHosts } from '../shared/busy-hosts.js';
import { unverified } from '../shared/unverified.js';
import type { AckOptions } from './options.js';

const ACTIONS = ['cs:ModifyClusterNodePool', 'cs:DescribeTaskInfo', 'cs:RemoveNodePoolNodes'];

/** The rights that `ack` lacks in the cluster, and the RAM actions that only a write would try. */
export async function checkAck({ kubeConfig, busyHosts }: AckOptions, context: Context): Promise<Notice[]> {
  const rights = [
    ...rightsTo(['list'], NODES, 'see which nodes have their devices'),
    ...rightsTo(['list'], PODS, 'remove faulty nodes'),
  ];
  const inCluster = await checkOptionalCluster(createApi(kubeConfig), rights, context);
  return [
    unverified(ACTIONS, 'only a write would try them'),
    ...inCluster,
    ...(await tryBusyHosts(busyHosts, context)),
  ];
}
