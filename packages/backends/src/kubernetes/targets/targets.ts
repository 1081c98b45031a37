import { setTimeout as sleep } from 'node:timers/promises';
import type { V1Scale } from '@kubernetes/client-node';
import type { Capacity, Context, ReplicaLoads, ReplicaShape } from '@prescale/core';
import { type Api, type Item, retryOnConflict } from '../client/api.js';
import { unlessAbsent } from '../client/unserved.js';
import { type Caches, NO_CACHES } from '../client/caches.js';
import type { Named } from '../client/reflector.js';
import { PODS } from '../objects/pods.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import { costChanges } from './deletion-cost.js';
import { findResource, type Resource, scaleOf } from './kinds.js';
import { mayScale } from './mode.js';
import type { Reading } from './reading.js';
import { shapeReader } from './replica-shape.js';
import { replicaCounter, type Replicas } from './replicas.js';
import { objectReader } from './target-object.js';
import { podFinder } from './target-pods.js';

/** The scalable objects of one namespace. */
export interface Targets {
  /** Where the target itself is served. */
  locate(target: ScaleTargetRef, context: Context): Promise<Item>;
  read(target: ScaleTargetRef, context: Context): Promise<Reading>;
  /** The last reading, if a watch says that the target has not changed since, and else a new one. No write may rest on it. */
  peek(target: ScaleTargetRef, context: Context): Promise<Reading>;
  modeOf(target: ScaleTargetRef, context: Context): Promise<Capacity['mode']>;
  count(reading: Reading, context: Context): Promise<Replicas>;
  shape(target: ScaleTargetRef, context: Context): Promise<ReplicaShape>;
  /** Has the `count` idlest of the target's pods go first when it shrinks. */
  markIdlest(target: ScaleTargetRef, count: number, loads: ReplicaLoads, context: Context): Promise<void>;
  /**
   * Reads the target, and writes the count that `choose` gives, if any, provided that the target has not changed
   * meanwhile. If it has, `choose` is asked again. Resolves to the count that the target then has.
   */
  update(target: ScaleTargetRef, choose: (reading: Reading) => number | undefined, context: Context): Promise<number>;
}

// Just after a change, a target's status moves many times a second.
const FIRST_PAUSE_MS = 50;

// Only the server knows where a custom kind keeps its count, so the cache just tells when to ask.
const keepVersion = ({ metadata }: Named) => metadata.resourceVersion;

export function targetsIn(api: Api, namespace: string, caches: Caches = NO_CACHES): Targets {
  const discovered = new Map<string, Resource>();
  const readShape = shapeReader(api);
  const readObject = objectReader(api);
  const findPods = podFinder(api, caches, namespace);
  const countReplicas = replicaCounter(findPods, namespace);
  let last: Reading | undefined;

  async function locate(target: ScaleTargetRef, context: Context): Promise<Item> {
    const { apiVersion, kind, name } = target;
    const key = `${apiVersion} ${kind}`;
    const resource = discovered.get(key) ?? (await findResource(api, target, context));
    discovered.set(key, resource);
    return { ...resource, namespace, name };
  }

  // In this order, so that an annotation which the second read misses has outdated the version from the first.
  async function read(target: ScaleTargetRef, context: Context): Promise<Reading> {
    const item = await locate(target, context);
    const scale = await api.get<V1Scale>(scaleOf(item), context);
    return (last = { ...(await readObject(item, target, context)), target, scale, replicas: replicasOf(scale) });
  }

  return {
    locate,
    read,
    modeOf: async (target, context) => (await readObject(await locate(target, context), target, context)).mode,
    count: countReplicas,

    async peek(target, context) {
      const { apiVersion, plural, name } = await locate(target, context);
      const collection = { apiVersion, plural, namespace, onlyMetadata: true };
      const version = (await caches({ collection, keep: keepVersion }, context))?.get(name);
      const isSame = last?.target.kind === target.kind && last.target.name === name;
      return isSame && version && version === last?.scale.metadata?.resourceVersion ? last : read(target, context);
    },

    async shape(target, context) {
      const item = await locate(target, context);
      const { status } = await api.get<V1Scale>(scaleOf(item), context);
      return readShape(item, status?.selector, context);
    },

    async markIdlest(target, count, loads, context) {
      const { scale, mode } = await read(target, context);
      const selector = mayScale(mode) && scale.status?.selector;
      const pods = selector ? await findPods(target, selector, context) : undefined;
      for (const { name, annotations } of costChanges(pods ?? [], count, loads))
        await unlessAbsent(api.patch({ ...PODS, namespace, name }, { metadata: { annotations } }, context));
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
        // The cache will show the old version for a moment more.
        last = undefined;
        const metadata = { resourceVersion: reading.scale.metadata?.resourceVersion };
        return replicasOf(await api.patch<V1Scale>(item, { metadata, spec: { replicas } }, context));
      });
    },
  };
}

// The server leaves the field out at zero.
function replicasOf({ spec }: V1Scale): number {
  return spec?.replicas ?? 0;
}
