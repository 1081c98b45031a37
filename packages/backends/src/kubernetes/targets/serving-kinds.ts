import { groupOf } from '../client/api.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';

const LWS = 'apiVersion: leaderworkerset.x-k8s.io/v1';

/** For the kinds that serve models and have no `/scale`, by group and kind: what to name in their place. */
const INSTEAD: Readonly<Record<string, (name: string) => string>> = {
  'serving.kserve.io InferenceService': (name) =>
    `Annotate it with serving.kserve.io/autoscalerClass: external, and scale the Deployment ${name}-predictor`,
  'serving.kserve.io LLMInferenceService': (name) =>
    `Leave out its replicas and scaling, and scale the Deployment ${name}-kserve, or on several nodes the ` +
    `LeaderWorkerSet ${name}-kserve-mn (${LWS}). For prefill, add -prefill to either name`,
  'nvidia.com DynamoGraphDeployment': (name) =>
    `Give the component scalingAdapter: {}, and scale the DynamoGraphDeploymentScalingAdapter ${name}-COMPONENT, in lower case`,
  'serving.knative.dev Service': (name) => `Use the knative backend, with the name ${name}`,
  'serving.knative.dev Revision': () => 'Use the knative backend, with the name of its Service',
  'ray.io RayService': (name) => `Use the rayServe backend, with the url http://${name}-head-svc.NAMESPACE:8265`,
  'ray.io RayCluster': () =>
    "Use the rayServe backend, with the url of its dashboard, and let Ray's autoscaler add the workers",
  'disaggregatedset.x-k8s.io DisaggregatedSet': (name) =>
    `Give the role scaling.mode: External, and scale the DisaggregatedSetRoleScaler ${name}-ROLE`,
};

/** What to do about a target that has no `/scale`, if its kind is known. */
export function remedyFor({ apiVersion = '', kind, name }: ScaleTargetRef): string | undefined {
  return INSTEAD[`${groupOf(apiVersion)} ${kind}`]?.(name);
}

/** The labels that a LeaderWorkerSet gives its pods. A leader is its group's worker 0. */
export const GROUP_LABELS = {
  set: 'leaderworkerset.sigs.k8s.io/name',
  group: 'leaderworkerset.sigs.k8s.io/group-index',
  worker: 'leaderworkerset.sigs.k8s.io/worker-index',
} as const;

/** Whether a replica is a group of pods, of which the selector matches only the leader. */
export function countsGroups({ apiVersion = '', kind }: ScaleTargetRef): boolean {
  return kind === 'LeaderWorkerSet' && groupOf(apiVersion) === 'leaderworkerset.x-k8s.io';
}
