import { type Context, isPrescaleError, type Labels, PrescaleError } from '@prescale/core';
import { hasReadyCondition, isNodeReady } from '../accelerators/readiness.js';
import type { Api } from '../kubernetes/client/api.js';
import { isUnserved } from '../kubernetes/client/unserved.js';
import { podsOn } from '../kubernetes/nodes/nodes.js';
import { type ClusterView, viewCluster } from '../kubernetes/nodes/optional-cluster.js';
import { isWork } from '../kubernetes/objects/pods.js';
import { standingWarning } from '../shared/standing-warning.js';
import { withPatience } from '../shared/unless-aborted.js';
import { isUp, type Node } from './nodes.js';
import type { Pool } from './pool.js';

/** What the cluster adds to ACK's own account of the nodes. With no kubeconfig, that is nothing. */
export interface Seen {
  readonly view: ClusterView;
  complete(pool: Pool): Pool;
  /** Whether each node that is up has a workload's pod, unless pods are not for prescale to see. Rejects if the cluster fails. */
  workOn(nodes: readonly Node[]): Promise<(boolean | undefined)[]>;
  /** The same of every node. Rejects if there is a cluster and it cannot tell. */
  certainWorkOn(nodes: readonly Node[]): Promise<boolean[]>;
}

/** Returns a function that looks at the cluster once. */
export function watchCluster(api: Api, labels: Labels): (context: Context) => Promise<Seen> {
  const warnUnread = standingWarning('ack-nodes-unread');

  return async (context) => {
    const view = await viewCluster(api, labels, context);
    warnUnread(
      view.nodes ? undefined : `A Ready node counts as ready, with or without its devices: ${view.problem}`,
      context,
    );
    const isAbsent = !view.nodes && view.isAbsent;
    const inCluster = ({ node_name = '' }: Node) => view.nodes?.get(node_name);

    function completed(node: Node): Node {
      const seen = inCluster(node);
      if (!seen) return node;
      return { ...node, lacksDevices: !isNodeReady(seen), isReadyInCluster: hasReadyCondition(seen) };
    }

    async function hasWork(node: Node): Promise<boolean> {
      // A cluster that does not list a Ready node may be another one, and then says nothing of its pods.
      if (view.nodes && !inCluster(node)) return isUp(node);
      return (await podsOn(api, node.node_name ?? '', withPatience(context))).some(isWork);
    }

    return {
      view,
      complete: (pool) => ({
        ...pool,
        nodes: pool.nodes.map(completed),
        // A size below the machines that exist removes some undrained, so those that only the cluster shows count too.
        machines: Math.max(pool.machines, [...(view.nodes?.values() ?? [])].filter(hasReadyCondition).length),
      }),
      async workOn(nodes) {
        if (isAbsent) return [];
        const look = async (node: Node) => (isUp(node) ? hasWork(node) : undefined);
        return Promise.all(nodes.map(look)).catch((error: unknown) => {
          if (isPrescaleError(error, 'permission-denied') && isUnserved(error)) return [];
          throw error;
        });
      },
      async certainWorkOn(nodes) {
        if (isAbsent) return [];
        if (view.nodes) return Promise.all(nodes.map(hasWork));
        throw new PrescaleError('unavailable', `The cluster cannot say which nodes are idle: ${view.problem}`);
      },
    };
  };
}
