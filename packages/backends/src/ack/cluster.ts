import { type Context, type Labels, PrescaleError } from '@prescale/core';
import { isNodeReady } from '../accelerators/readiness.js';
import { createApi } from '../kubernetes/client/api.js';
import type { KubeConfigLike } from '../kubernetes/client/options.js';
import { podsOn } from '../kubernetes/nodes/nodes.js';
import { viewCluster } from '../kubernetes/nodes/optional-cluster.js';
import { isWork } from '../kubernetes/objects/pods.js';
import { standingWarning } from '../shared/standing-warning.js';
import type { Node } from './nodes.js';
import type { Pool } from './pool.js';

/** What the cluster adds to ACK's own account of the nodes. With no kubeconfig, that is nothing. */
export interface Seen {
  withDevices(pool: Pool): Pool;
  /** Rejects if there is a cluster and it cannot tell. */
  withoutWork(nodes: readonly Node[]): Promise<Node[]>;
}

/** Returns a function that looks at the cluster once. */
export function watchCluster(
  kubeConfig: KubeConfigLike | undefined,
  labels: Labels,
): (context: Context) => Promise<Seen> {
  const api = createApi(kubeConfig);
  const warnUnread = standingWarning('ack-nodes-unread');

  return async (context) => {
    const view = await viewCluster(api, labels, context);
    warnUnread(
      view.nodes ? undefined : `A Ready node counts as ready, with or without its devices: ${view.problem}`,
      context,
    );

    function lacksDevices({ node_name = '' }: Node): boolean {
      const node = view.nodes?.get(node_name);
      return node !== undefined && !isNodeReady(node);
    }

    async function hasWork({ node_name = '' }: Node): Promise<boolean> {
      if (view.nodes) return view.nodes.has(node_name) && (await podsOn(api, node_name, context)).some(isWork);
      if (view.isAbsent) return false;
      throw new PrescaleError('unavailable', `The cluster cannot say which nodes are idle: ${view.problem}`);
    }

    return {
      withDevices: (pool) => ({
        ...pool,
        nodes: pool.nodes.map((node) => ({ ...node, lacksDevices: lacksDevices(node) })),
      }),
      async withoutWork(nodes) {
        const busy = await Promise.all(nodes.map(hasWork));
        return nodes.filter((_, index) => !busy[index]);
      },
    };
  };
}
