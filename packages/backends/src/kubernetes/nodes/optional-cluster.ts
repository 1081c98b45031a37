import { type Context, type ErrorCode, type Labels, type Notice, SECOND_MS, toPrescaleError } from '@prescale/core';
import type { Api } from '../client/api.js';
import { checkRights, type Right } from '../client/rights.js';
import { selectorOf } from '../objects/label-selector.js';
import type { Node } from '../objects/types.js';
import { listNodes } from './nodes.js';

/** A pool's nodes by name, or why they are unknown. */
export type ClusterView =
  | { readonly nodes: ReadonlyMap<string, Node> }
  | {
      readonly nodes?: undefined;
      readonly problem: string;
      /** There is no cluster to ask, as opposed to one that failed to answer. */
      readonly isAbsent: boolean;
    };

const NOT_SET_UP: readonly ErrorCode[] = ['invalid-options', 'missing-dependency'];
// A cluster that hangs must leave the call enough time for the cloud.
const PATIENCE_MS = 10 * SECOND_MS;

/** For a cloud backend, which can do without the cluster: it rejects only when the call is cancelled. */
export async function viewCluster(api: Api, labels: Labels, context: Context): Promise<ClusterView> {
  try {
    const signal = AbortSignal.any([context.signal, AbortSignal.timeout(PATIENCE_MS)]);
    const nodes = await listNodes(api, selectorOf(labels), { ...context, signal });
    return { nodes: new Map(nodes.map((node) => [node.metadata.name, node])) };
  } catch (error) {
    if (context.signal.aborted) throw error;
    const { code, message } = toPrescaleError(error);
    return { problem: message, isAbsent: NOT_SET_UP.includes(code) };
  }
}

/** The same for a check of rights. That there is no cluster at all is for `observe` to say. */
export async function checkOptionalCluster(api: Api, rights: readonly Right[], context: Context): Promise<Notice[]> {
  try {
    const signal = AbortSignal.any([context.signal, AbortSignal.timeout(PATIENCE_MS)]);
    return await checkRights(api, rights, { ...context, signal });
  } catch (error) {
    if (context.signal.aborted) throw error;
    const { code, message } = toPrescaleError(error);
    if (NOT_SET_UP.includes(code)) return [];
    return [
      { level: 'info', code: 'permissions-unverified', message: `The rights in the cluster are unknown: ${message}` },
    ];
  }
}
