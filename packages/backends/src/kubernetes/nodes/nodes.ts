import type { Context } from '@prescale/core';
import type { Api } from '../client/api.js';
import type { Right } from '../client/rights.js';
import { PODS, UNFINISHED } from '../objects/pods.js';
import type { Node, Pod } from '../objects/types.js';

/** A node and its unfinished pods. */
export interface NodeWithPods {
  readonly node: Node;
  readonly pods: readonly Pod[];
}

export const NODES = { apiVersion: 'v1', plural: 'nodes' } as const;

const READS_AT_ONCE = 8;

export function listNodes(api: Api, labelSelector: string, context: Context): Promise<Node[]> {
  return api.list<Node>(NODES, { labelSelector }, context);
}

/** Whether the cluster has a node of this name, whatever its labels. It takes only the right to list. */
export async function isNode(api: Api, name: string, context: Context): Promise<boolean> {
  return (await api.list<Node>(NODES, { fieldSelector: `metadata.name=${name}` }, context)).length > 0;
}

/** The unfinished pods on a node, or with an empty name, those that have none yet. */
export function podsOn(api: Api, nodeName: string, context: Context): Promise<Pod[]> {
  return api.list<Pod>(PODS, { fieldSelector: `spec.nodeName=${nodeName},${UNFINISHED}` }, context);
}

/** Node by node, which the API server has an index for: a pool is often a small part of a large cluster. */
export async function withPods(api: Api, nodes: readonly Node[], context: Context): Promise<NodeWithPods[]> {
  const found: NodeWithPods[] = [];
  for (let from = 0; from < nodes.length; from += READS_AT_ONCE) {
    const some = nodes.slice(from, from + READS_AT_ONCE);
    const reads = some.map(async (node) => ({ node, pods: await podsOn(api, node.metadata.name, context) }));
    found.push(...(await Promise.all(reads)));
  }
  return found;
}

/** What it takes to see nodes, and what runs on them. */
export const NODE_RIGHTS: readonly Right[] = [
  { verb: 'list', on: NODES },
  { verb: 'list', on: PODS },
];
