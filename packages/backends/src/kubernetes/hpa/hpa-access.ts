import type { Context } from '@prescale/core';
import { type Api, type Item, retryOnConflict } from '../client/api.js';
import type { Caches } from '../client/caches.js';
import { cachedHpas, type Hpa } from '../objects/hpas.js';
import { blocksApply, disownPatch } from './appliers.js';

/** Reads and writes one HPA. */
export interface HpaAccess {
  /** From the cache where it can, but never older than what `read` or `patch` has given. No write may rest on it. */
  peek(context: Context): Promise<Hpa>;
  read(context: Context): Promise<Hpa>;
  patch(patch: object, context: Context): Promise<Hpa>;
  /** Gives up what a write has made prescale's, so that an apply meets no conflict. Takes the HPA as last seen. */
  disown(latest: Hpa, context: Context): Promise<void>;
}

export function accessHpa(api: Api, caches: Caches, item: Item & { namespace: string }): HpaAccess {
  /** The version that the cache has to show before it is believed. Versions can be compared only for equality. */
  let awaited: string | undefined;

  async function ask(call: Promise<Hpa>): Promise<Hpa> {
    // A write whose answer is lost has a version that we do not know.
    awaited = '';
    const hpa = await call;
    awaited = hpa.metadata.resourceVersion;
    return hpa;
  }
  const read = (context: Context) => ask(api.get<Hpa>(item, context));
  const patch = (change: object, context: Context) => ask(api.patch<Hpa>(item, change, context));

  return {
    read,
    patch,
    disown(latest, context) {
      const known = [latest];
      return retryOnConflict(async () => {
        const hpa = known.pop() ?? (await read(context));
        if (blocksApply(hpa)) await patch(disownPatch(hpa), context);
      });
    },
    async peek(context) {
      const cache = await caches(cachedHpas(item.namespace), context);
      const cached = cache?.get(item.name);
      const isBelieved = cached && (awaited === undefined || awaited === cached.metadata.resourceVersion);
      const hpa = isBelieved ? cached : await read(context);
      if (cache?.get(item.name)?.metadata.resourceVersion === awaited) awaited = undefined;
      return hpa;
    },
  };
}
