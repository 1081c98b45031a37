import type { V1Scale } from '@kubernetes/client-node';
import { type Capacity, type Context, PrescaleError, type ReplicaShape } from '@prescale/core';
import { type Api, type Collection, groupOf, type Item, retryOnConflict } from './api.js';
import { type Pod, PODS } from './nodes.js';
import { shapeReader } from './replica-shape.js';
import { unschedulable } from './unschedulable.js';

/** Names something with a `/scale` subresource, as an HPA's `scaleTargetRef` does. */
export interface TargetRef {
  readonly apiVersion?: string;
  readonly kind: string;
  readonly name: string;
}

export type Replicas = Pick<Capacity, 'desired' | 'ready' | 'starting' | 'shortfall'>;

/** The scalable objects of one namespace. */
export interface Targets {
  count(target: TargetRef, context: Context): Promise<Replicas>;
  shape(target: TargetRef, context: Context): Promise<ReplicaShape>;
  /** Resolves to the count that the server stored. */
  set(target: TargetRef, replicas: number, context: Context): Promise<number>;
  /** Sets `replicas` only if `when` holds for the present count, and nobody changes that meanwhile. */
  setIf(target: TargetRef, replicas: number, when: (present: number) => boolean, context: Context): Promise<void>;
}

type Resource = Omit<Collection, 'namespace'>;

/** The scalable kinds that every cluster has, which need neither an `apiVersion` nor discovery. */
export const BUILT_IN_KINDS: ReadonlyMap<string, Resource> = new Map([
  ['Deployment', { apiVersion: 'apps/v1', plural: 'deployments' }],
  ['StatefulSet', { apiVersion: 'apps/v1', plural: 'statefulsets' }],
  ['ReplicaSet', { apiVersion: 'apps/v1', plural: 'replicasets' }],
  ['ReplicationController', { apiVersion: 'v1', plural: 'replicationcontrollers' }],
]);

export function targetsIn(api: Api, namespace: string): Targets {
  const discovered = new Map<string, Resource>();
  const readShape = shapeReader(api);

  async function scaleOf({ apiVersion, kind, name }: TargetRef, context: Context): Promise<Item> {
    const key = `${apiVersion} ${kind}`;
    const resource = discovered.get(key) ?? (await findResource(api, kind, apiVersion, context));
    discovered.set(key, resource);
    return { ...resource, namespace, name, subresource: 'scale' };
  }

  function listPods(labelSelector: string, context: Context): Promise<Pod[]> {
    const fieldSelector = 'status.phase!=Succeeded,status.phase!=Failed';
    // Version 0 lets the API server answer from its cache.
    return api.list<Pod>({ ...PODS, namespace }, { labelSelector, fieldSelector, resourceVersion: '0' }, context);
  }

  return {
    async count(target, context) {
      const scale = await api.get<V1Scale>(await scaleOf(target, context), context);
      const desired = replicasOf(scale);
      const pods = scale.status?.selector ? await listPods(scale.status.selector, context) : undefined;
      // A custom kind need not say which pods are its own, and then its word is all there is.
      const serving = pods?.filter(isServing).length ?? scale.status?.replicas ?? 0;
      // Pods beyond the spec are a rollout's surge, and will go.
      const ready = Math.min(desired, serving);
      const shortfall = unschedulable(pods ?? [], desired - ready, context.now);
      return { desired, ready, starting: desired - ready - (shortfall?.count ?? 0), ...(shortfall && { shortfall }) };
    },

    async shape(target, context) {
      const item = await scaleOf(target, context);
      const { status } = await api.get<V1Scale>(item, context);
      return readShape({ ...item, subresource: undefined }, status?.selector, context);
    },

    async set(target, replicas, context) {
      const item = await scaleOf(target, context);
      return replicasOf(await retryOnConflict(() => api.patch<V1Scale>(item, { spec: { replicas } }, context)));
    },

    async setIf(target, replicas, when, context) {
      const item = await scaleOf(target, context);
      await retryOnConflict(async () => {
        const scale = await api.get<V1Scale>(item, context);
        const metadata = { resourceVersion: scale.metadata?.resourceVersion };
        if (when(replicasOf(scale))) await api.patch(item, { metadata, spec: { replicas } }, context);
      });
    },
  };
}

async function findResource(api: Api, kind: string, given: string | undefined, context: Context): Promise<Resource> {
  const builtIn = BUILT_IN_KINDS.get(kind);
  if (builtIn && (!given || groupOf(given) === groupOf(builtIn.apiVersion))) return builtIn;

  const apiVersion = given || 'v1';
  const resources = await api.discover(apiVersion, context);
  const plural = resources.find((resource) => resource.kind === kind && !resource.name.includes('/'))?.name;
  if (!plural) throw new PrescaleError('not-found', `The API ${apiVersion} has no kind ${kind}`);
  if (!resources.some(({ name }) => name === `${plural}/scale`)) {
    throw new PrescaleError('unsupported-target', `A ${kind} has no /scale subresource, so it cannot be scaled`);
  }
  return { apiVersion, plural };
}

// The server leaves the field out at zero.
function replicasOf({ spec }: V1Scale): number {
  return spec?.replicas ?? 0;
}

// A terminating pod stays Ready while it drains, but gets no new requests.
function isServing({ metadata, status }: Pod): boolean {
  const isReady = status?.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True') ?? false;
  return isReady && status?.phase === 'Running' && !metadata.deletionTimestamp;
}
