import type { Context, Notice } from '@prescale/core';
import type { Api } from '../kubernetes/client/api.js';
import { type Right, rightsTo } from '../kubernetes/client/rights.js';
import { NODES } from '../kubernetes/nodes/nodes.js';
import { checkOptionalCluster } from '../kubernetes/nodes/optional-cluster.js';
import { PODS } from '../kubernetes/objects/pods.js';
import { unverified } from '../shared/unverified.js';
import type { PoolCalls } from './pool.js';

const ACTIONS = ['cs:ModifyClusterNodePool', 'cs:DescribeTaskInfo', 'cs:RemoveNodePoolNodes'];

/** The rights that `ack` lacks in the cluster, and the RAM actions that only a write would try. */
export async function checkAck(
  api: Api,
  calls: PoolCalls,
  underAutoScaling: readonly Right[],
  context: Context,
): Promise<Notice[]> {
  // Why a pool cannot be read is for `observe` to say.
  const pool = await calls.read(context).catch(() => undefined);
  const rights = [
    ...rightsTo(['list'], NODES, 'see which nodes have their devices'),
    ...rightsTo(['list'], PODS, 'remove idle nodes first, and faulty ones'),
    ...(pool?.autoScaling ? underAutoScaling : []),
  ];
  return [unverified(ACTIONS, 'only a write would try them'), ...(await checkOptionalCluster(api, rights, context))];
}
