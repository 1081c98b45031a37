import { type Context, type ErrorCode, type Labels, type Notice, toPrescaleError } from '@prescale/core';
import { withPatience } from '../../shared/unless-aborted.js';
import type { Api } from '../client/api.js';
import { Refusal } from '../client/refusal.js';
import { checkRights, type Right } from '../client/rights.js';
import { selectorOf } from '../objects/label-selector.js';
import type { Node } from '../objects/types.js';
import { listNodes } from './nodes.js';

/** Why the cluster gave no answer. */
interface NoCluster {
  readonly problem: string;
  /** There is no cluster to ask, as opposed to one that failed to answer. */
  readonly isAbsent: boolean;
}

/** A pool's nodes by name, or why they are unknown. */
export type ClusterView = { readonly nodes: ReadonlyMap<string, Node> } | (NoCluster & { readonly nodes?: undefined });

const NOT_SET_UP: readonly ErrorCode[] = ['invalid-options', 'missing-dependency'];

/** For a cloud backend, which can do without the cluster: it rejects only when the call is cancelled. */
export async function viewCluster(api: Api, labels: Labels, context: Context): Promise<ClusterView> {
  try {
    const nodes = await listNodes(api, selectorOf(labels), withPatience(context));
    return { nodes: new Map(nodes.map((node) => [node.metadata.name, node])) };
  } catch (error) {
    return noCluster(error, context);
  }
}

/** The same for a check of rights. That there is no cluster at all is for `observe` to say. */
export async function checkOptionalCluster(api: Api, rights: readonly Right[], context: Context): Promise<Notice[]> {
  try {
    return await checkRights(api, rights, withPatience(context));
  } catch (error) {
    const { problem, isAbsent } = noCluster(error, context);
    const message = `The rights in the cluster are unknown: ${problem}`;
    return isAbsent ? [] : [{ level: 'info', code: 'permissions-unverified', message }];
  }
}

function noCluster(error: unknown, { signal }: Context): NoCluster {
  if (signal.aborted) throw error;
  const { code, message } = toPrescaleError(error);
  // A 400 has the same code as a missing kubeconfig, and comes from a cluster whose nodes may have pods.
  return { problem: message, isAbsent: NOT_SET_UP.includes(code) && !(error instanceof Refusal) };
}
