import { type Context, type Labels, PrescaleError, type ReplicaShape } from '@prescale/core';
import type { Api, Item } from '../client/api.js';
import { selectorOf } from '../objects/label-selector.js';
import { newestOf, requestsOf } from '../objects/pod-requests.js';
import { PODS } from '../objects/pods.js';
import type { Pod, PodSpec } from '../objects/types.js';

interface Template {
  readonly metadata?: { readonly labels?: Labels };
  readonly spec?: PodSpec;
}

/** Reads a target's shape, given the selector in its `/scale`. */
export type ShapeReader = (target: Item, selector: string | undefined, context: Context) => Promise<ReplicaShape>;

/** From the target's pod template. A kind that has none is judged by its newest pod, or the last that it had. */
export function shapeReader(api: Api): ShapeReader {
  const lastPods = new Map<string, Pod | undefined>();

  async function samplePod({ namespace }: Item, labelSelector: string, context: Context) {
    const pods = await api.list<Pod>({ ...PODS, namespace }, { labelSelector }, context);
    lastPods.set(labelSelector, newestOf(pods) ?? lastPods.get(labelSelector));
    return lastPods.get(labelSelector);
  }

  return async (target, selector, context) => {
    const { template } = (await api.get<{ spec?: { template?: Template } }>(target, context)).spec ?? {};
    const isPodTemplate = Array.isArray(template?.spec?.containers);
    const sample = isPodTemplate ? template : selector ? await samplePod(target, selector, context) : undefined;
    const { namespace, plural, name } = target;
    if (!sample?.spec) {
      const what = `Cannot tell what a replica of ${plural} ${namespace}/${name} needs: it has no pod template`;
      throw selector
        ? new PrescaleError('not-found', `${what}, and no pod to learn from. Give it one replica`)
        : new PrescaleError('unsupported-target', `${what}, and its definition has no labelSelectorPath`);
    }
    const labels = sample.metadata?.labels ?? {};
    return {
      requests: requestsOf(sample.spec),
      labels,
      nodeSelector: sample.spec.nodeSelector,
      namespace,
      selector: selector || selectorOf(labels) || undefined,
    };
  };
}
