import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Scale } from '@kubernetes/client-node';
import { type Capacity, type Context, PrescaleError, type ReplicaShape } from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import { type Api, type Collection, groupOf, type Item, retryOnConflict } from './api.js';
import { type Pod, PODS } from './nodes.js';
import { shapeReader } from './replica-shape.js';
import { objectReader, type TargetObject } from './target-object.js';
import { unschedulable } from './unschedulable.js';
import { unlessAbsent } from './unserved.js';

/** Names something with a `/scale` subresource, as an HPA's `scaleTargetRef` does. */
export interface ScaleTargetRef {
  /** As in its manifest, such as `apps/v1`. A built-in kind may leave it out. */
  readonly apiVersion?: string;
  /** As in its manifest, such as `Deployment`. */
  readonly kind: string;
  /** Its name, in the namespace of whatever refers to it. */
  readonly name: string;
}

export type Replicas = Pick<
  Capacity,
  'desired' | 'ready' | 'readyIsAssumed' | 'starting' | 'shortfall' | 'unscheduled'
>;

/** A target at one moment. */
export interface Reading extends TargetObject {
  readonly replicas: number;
  readonly scale: V1Scale;
}

/** The scalable objects of one namespace. */
export interface Targets {
  /** Where the target itself is served. */
  locate(target: ScaleTargetRef, context: Context): Promise<Item>;
  read(target: ScaleTargetRef, context: Context): Promise<Reading>;
  modeOf(target: ScaleTargetRef, context: Context): Promise<Capacity['mode']>;
  count(reading: Reading, context: Context): Promise<Replicas>;
  shape(target: ScaleTargetRef, context: Context): Promise<ReplicaShape>;
  /**
   * Reads the target, and writes the count that `choose` gives, if any, provided that the target has not changed
   * meanwhile. If it has, `choose` is asked again. Resolves to the count that the target then has.
   */
  update(target: ScaleTargetRef, choose: (reading: Reading) => number | undefined, context: Context): Promise<number>;
}

type Resource = Omit<Collection, 'namespace'>;

/** The scalable kinds that every cluster has, which need neither an `apiVersion` nor discovery. */
export const BUILT_IN_KINDS: ReadonlyMap<string, Resource> = new Map([
  ['Deployment', { apiVersion: 'apps/v1', plural: 'deployments' }],
  ['StatefulSet', { apiVersion: 'apps/v1', plural: 'statefulsets' }],
  ['ReplicaSet', { apiVersion: 'apps/v1', plural: 'replicasets' }],
  ['ReplicationController', { apiVersion: 'v1', plural: 'replicationcontrollers' }],
]);

// Just after a change, a target's status moves many times a second.
const FIRST_PAUSE_MS = 50;

export function targetsIn(api: Api, namespace: string): Targets {
  const discovered = new Map<string, Resource>();
  const readShape = shapeReader(api);
  const readObject = objectReader(api);
  const warnOfPods = standingWarning('pods-unread');

  async function locate({ apiVersion, kind, name }: ScaleTargetRef, context: Context): Promise<Item> {
    const key = `${apiVersion} ${kind}`;
    const resource = discovered.get(key) ?? (await findResource(api, kind, apiVersion, context));
    discovered.set(key, resource);
    return { ...resource, namespace, name };
  }

  // In this order, so that an annotation which the second read misses has outdated the version from the first.
  async function read(target: ScaleTargetRef, context: Context): Promise<Reading> {
    const item = await locate(target, context);
    const scale = await api.get<V1Scale>(scaleOf(item), context);
    return { ...(await readObject(item, target.kind, context)), scale, replicas: replicasOf(scale) };
  }

  async function listPods(labelSelector: string, context: Context): Promise<Pod[] | undefined> {
    const fieldSelector = 'status.phase!=Succeeded,status.phase!=Failed';
    // Version 0 lets the API server answer from its cache.
    const query = { labelSelector, fieldSelector, resourceVersion: '0' };
    const pods = await unlessAbsent(api.list<Pod>({ ...PODS, namespace }, query, context));
    warnOfPods(
      pods ? undefined : `The API server serves no pods in ${namespace}, so status.replicas counts as ready`,
      context,
    );
    return pods;
  }

  async function count({ scale, replicas: desired }: Reading, context: Context): Promise<Replicas> {
    const pods = scale.status?.selector ? await listPods(scale.status.selector, context) : undefined;
    // A custom kind need not say which pods are its own, and then its word is all there is.
    const serving = pods?.filter(isServing).length ?? scale.status?.replicas ?? 0;
    // Pods beyond the spec are a rollout's surge, and will go.
    const ready = Math.min(desired, serving);
    const shortfall = unschedulable(pods ?? [], desired - ready, context.now);
    const unscheduled = Math.min(desired - ready, pods?.filter(waitsForNode).length ?? 0);
    const starting = desired - ready - (shortfall?.count ?? 0);
    return {
      desired,
      ready,
      starting,
      ...(!pods && { readyIsAssumed: true }),
      ...(shortfall && { shortfall }),
      ...(unscheduled > 0 && { unscheduled }),
    };
  }

  return {
    locate,
    read,
    modeOf: async (target, context) => (await readObject(await locate(target, context), target.kind, context)).mode,

    count,

    async shape(target, context) {
      const item = await locate(target, context);
      const { status } = await api.get<V1Scale>(scaleOf(item), context);
      return readShape(item, status?.selector, context);
    },

    async update(target, choose, context) {
      const item = scaleOf(await locate(target, context));
      let pauseMs = 0;
      return retryOnConflict(async () => {
        if (pauseMs > 0) await sleep(pauseMs);
        pauseMs = 2 * pauseMs || FIRST_PAUSE_MS;
        const reading = await read(target, context);
        const replicas = choose(reading);
        if (replicas === undefined) return reading.replicas;
        const metadata = { resourceVersion: reading.scale.metadata?.resourceVersion };
        return replicasOf(await api.patch<V1Scale>(item, { metadata, spec: { replicas } }, context));
      });
    },
  };
}

export const scaleOf = (target: Item): Item => ({ ...target, subresource: 'scale' });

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

const waitsForNode = ({ metadata, spec }: Pod): boolean => !spec?.nodeName && !metadata.deletionTimestamp;
