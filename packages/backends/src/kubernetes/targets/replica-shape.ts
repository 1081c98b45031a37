import { type Context, type Labels, type PodShape, PrescaleError, type ReplicaShape } from '@prescale/core';
import type { Api, Item } from '../client/api.js';
import { listerOf } from '../client/cached-reads.js';
import { NO_CACHES } from '../client/caches.js';
import { claimedBy } from '../devices/devices.js';
import { selectorOf } from '../objects/label-selector.js';
import { newestOf, requestsOf } from '../objects/pod-requests.js';
import { PODS } from '../objects/pods.js';
import type { Pod, PodSpec } from '../objects/types.js';
import { GROUP_LABELS } from './serving-kinds.js';

interface Template {
  readonly metadata?: { readonly labels?: Labels };
  readonly spec: PodSpec;
}

/** A LeaderWorkerSet's. `size` counts the leader. */
interface GroupTemplate {
  readonly size?: number;
  readonly leaderTemplate?: Template;
  readonly workerTemplate: Template;
}

interface Templated {
  readonly spec?: { readonly template?: Template; readonly leaderWorkerTemplate?: GroupTemplate };
}

/** Reads a target's shape, given the selector in its `/scale`. */
export type ShapeReader = (target: Item, selector: string | undefined, context: Context) => Promise<ReplicaShape>;

/** From the target's pod templates. A kind that has none is judged by its newest pod, or the last that it had. */
export function shapeReader(api: Api): ShapeReader {
  const lastPods = new Map<string, Pod | undefined>();
  const list = listerOf(api, NO_CACHES);

  async function samplePod({ namespace }: Item, labelSelector: string, context: Context) {
    const pods = await api.list<Pod>({ ...PODS, namespace }, { labelSelector }, context);
    lastPods.set(labelSelector, newestOf(pods) ?? lastPods.get(labelSelector));
    return lastPods.get(labelSelector);
  }

  return async (target, selector, context) => {
    const { namespace, plural, name } = target;

    async function shapeOf(
      { metadata: { labels = {} } = {}, spec }: Template,
      ownSelector?: string,
    ): Promise<PodShape> {
      const { requests: claimed, claims } = await claimedBy(spec, namespace, list, context);
      return {
        requests: requestsOf({ ...spec, claimed }),
        ...(claims && { claims }),
        labels,
        nodeSelector: spec.nodeSelector,
        namespace,
        selector: ownSelector || selectorOf(labels) || undefined,
      };
    }

    const { template, leaderWorkerTemplate } = (await api.get<Templated>(target, context)).spec ?? {};
    if (leaderWorkerTemplate) {
      const { size = 1, workerTemplate, leaderTemplate = workerTemplate } = leaderWorkerTemplate;
      const ofSet = `${GROUP_LABELS.set}=${name},${GROUP_LABELS.worker}`;
      const leader = await shapeOf(leaderTemplate, `${ofSet}=0`);
      if (size <= 1) return leader;
      return { ...leader, workers: [{ ...(await shapeOf(workerTemplate, `${ofSet}!=0`)), count: size - 1 }] };
    }

    const isPodTemplate = Array.isArray(template?.spec?.containers);
    const sample = isPodTemplate ? template : selector ? await samplePod(target, selector, context) : undefined;
    if (sample?.spec) return shapeOf(sample, selector);
    const what = `Cannot tell what a replica of ${plural} ${namespace}/${name} needs: it has no pod template`;
    throw selector
      ? new PrescaleError('not-found', `${what}, and no pod to learn from. Give it one replica`)
      : new PrescaleError('unsupported-target', `${what}, and its definition has no labelSelectorPath`);
  };
}
