import { type Context, MINUTE_MS, toPrescaleError } from '@prescale/core';
import type { Api } from '../kubernetes/client/api.js';
import { PODS, UNFINISHED } from '../kubernetes/objects/pods.js';
import { standingWarning } from '../shared/standing-warning.js';
import { withPatience } from '../shared/unless-aborted.js';
import { type Described, tagOf } from './auto-scaling.js';

// As its chart labels its pods, and as its example manifests do.
const SELECTORS = ['app.kubernetes.io/name in (aws-cluster-autoscaler,cluster-autoscaler)', 'app=cluster-autoscaler'];
const ASK_AGAIN_MS = 5 * MINUTE_MS;

const NONE_FOUND =
  'The cluster has no pod of the Cluster Autoscaler, so prescale sets the size and removes idle nodes itself. Set autoscaler to false to confirm that, or to true if one runs';
const UNKNOWN =
  'Whether the Cluster Autoscaler runs is unknown, so prescale moves only the minimum, and without one the group never shrinks. Set autoscaler to true or false, or see to this';

/**
 * Returns a function that says whether the Cluster Autoscaler scales a group. Its tag is the owner's word for that,
 * except on a node group: EKS tags them all, so there the cluster is asked.
 */
export function watchClusterAutoscaler(api: Api): (group: Described, context: Context) => Promise<boolean> {
  const warnAssumed = standingWarning('asg-autoscaler-assumed');
  let last: { runs: boolean; at: number } | undefined;

  async function hasPod(context: Context): Promise<boolean> {
    for (const labelSelector of SELECTORS) {
      if ((await api.list(PODS, { labelSelector, fieldSelector: UNFINISHED }, context)).length > 0) return true;
    }
    return false;
  }

  return async (group, context) => {
    if (tagOf(group, 'k8s.io/cluster-autoscaler/enabled') === undefined) return false;
    if (tagOf(group, 'eks:nodegroup-name') === undefined) return true;
    if (last && Math.abs(context.now - last.at) < ASK_AGAIN_MS) return last.runs;
    try {
      last = { runs: await hasPod(withPatience(context)), at: context.now };
      warnAssumed(last.runs ? undefined : NONE_FOUND, context);
    } catch (error) {
      if (context.signal.aborted) throw error;
      if (!last) warnAssumed(`${UNKNOWN}: ${toPrescaleError(error).message}`, context);
      // A floor takes no node away, so it is the safe guess.
      last = { runs: last?.runs ?? true, at: context.now };
    }
    return last.runs;
  };
}
