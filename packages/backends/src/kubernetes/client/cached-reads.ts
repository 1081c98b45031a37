import type { Context } from '@prescale/core';
import type { Api } from './api.js';
import type { Caches, Indexed } from './caches.js';
import type { Named } from './reflector.js';

/** Lists from the cache while its watch stands, and else from the server, which `narrowing` may spare some work. */
export type Lister = <Raw extends Named, Kept>(
  indexed: Indexed<Raw, Kept>,
  context: Context,
  narrowing?: Record<string, string>,
) => Promise<Kept[]>;

export function listerOf(api: Api, caches: Caches): Lister {
  return async <Raw extends Named, Kept>(indexed: Indexed<Raw, Kept>, context: Context, narrowing = {}) => {
    const { collection, query, keep } = indexed;
    const cache = await caches(indexed, context);
    return cache?.list() ?? (await api.list<Raw>(collection, { ...query, ...narrowing }, context)).map(keep);
  };
}

/** An object that its reader also writes. */
export interface OwnObject<Kept> {
  /** From the cache, unless that may not have the last write yet. */
  peek(context: Context): Promise<Kept | undefined>;
  /** From the server, for a write to rest on. */
  readToWrite(context: Context): Promise<Kept | undefined>;
}

/** It takes only the rights to list and watch. A missing object is `undefined`, and a missing kind rejects. */
export function ownObject<Raw extends Named, Kept extends Named>(
  api: Api,
  caches: Caches,
  indexed: Indexed<Raw, Kept>,
  name: string,
): OwnObject<Kept> {
  let mayLag = false;

  async function read(context: Context): Promise<Kept | undefined> {
    const found = await api.list<Raw>(indexed.collection, { fieldSelector: `metadata.name=${name}` }, context);
    return found.map(indexed.keep)[0];
  }

  return {
    async peek(context) {
      const cache = await caches(indexed, context);
      if (cache && !mayLag) return cache.get(name);
      const object = await read(context);
      mayLag = !cache || cache.get(name)?.metadata.resourceVersion !== object?.metadata.resourceVersion;
      return object;
    },
    readToWrite(context) {
      mayLag = true;
      return read(context);
    },
  };
}
