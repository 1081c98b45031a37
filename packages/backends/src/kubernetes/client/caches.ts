import { type Context, MINUTE_MS } from '@prescale/core';
import { type Followed, type Informer, openInformer } from './informer.js';
import { defaultKubeConfig } from './kubeconfig.js';
import type { KubeConfigLike } from './options.js';
import type { Named } from './reflector.js';

/** What a cache follows, and the terms by which its objects are found. */
export interface Indexed<Raw, Kept> extends Followed<Raw, Kept> {
  readonly termsOf?: (object: Kept) => readonly string[];
}

/** The objects of one resource, as a standing watch has them. */
export interface Cache<Kept> extends Pick<Informer<Kept>, 'get' | 'list'> {
  readonly having: (term: string) => ReadonlySet<Kept>;
}

/** Gives a cache only while its watch stands. Without one, the caller asks the server. */
export type Caches = <Raw extends Named, Kept>(
  indexed: Indexed<Raw, Kept>,
  context: Context,
) => Promise<Cache<Kept> | undefined>;

interface Entry {
  readonly idle: NodeJS.Timeout;
  opened?: Promise<Informer<unknown> & Cache<unknown>>;
}

interface Namespace {
  readonly entries: Map<string, Entry>;
  isWarned: boolean;
}

// A backend is never closed, so that is how the watches of a stopped controller end.
const IDLE_MS = 3 * MINUTE_MS;
const NOTHING = new Set<never>();

const known = new WeakMap<KubeConfigLike, Map<string, Namespace>>();

/** For a caller that reads once or seldom. */
export const NO_CACHES: Caches = () => Promise.resolve(undefined);

/** For `cachesIn`: all namespaces, and what is in none. */
export const WHOLE_CLUSTER = '';

/**
 * The caches that all backends of one kubeconfig share. Each starts at its second use, so that a single reading starts
 * none. A `guest` need not have the right to watch: it only uses those that others have started.
 */
export function cachesIn(kubeConfig: KubeConfigLike | undefined, namespace: string, role?: 'guest'): Caches {
  return async <Raw extends Named, Kept>(indexed: Indexed<Raw, Kept>, context: Context) => {
    const config = (kubeConfig ??= await defaultKubeConfig());
    const namespaces = known.get(config) ?? new Map<string, Namespace>();
    const shared = namespaces.get(namespace) ?? { entries: new Map<string, Entry>(), isWarned: false };
    known.set(config, namespaces.set(namespace, shared));
    const key = `${indexed.collection.apiVersion} ${indexed.collection.plural}`;
    const entry = shared.entries.get(key);
    if (role === 'guest' && !entry?.opened) return undefined;
    if (!entry) {
      const drop = () => {
        void shared.entries.get(key)?.opened?.then((informer) => informer.stop());
        shared.entries.delete(key);
        if (shared.entries.size === 0) namespaces.delete(namespace);
      };
      shared.entries.set(key, { idle: setTimeout(drop, IDLE_MS).unref() });
      return undefined;
    }

    if (role !== 'guest') entry.idle.refresh();
    const cache = (await (entry.opened ??= open(config, indexed))) as Informer<Kept> & Cache<Kept>;
    const problem = cache.problem();
    if (problem?.code === 'permission-denied' && !shared.isWarned) {
      shared.isWarned = true;
      const remedy = 'Grant list and watch on all that the backend reads, as prescale check lists it';
      const where = namespace === WHOLE_CLUSTER ? '' : ` in ${namespace}`;
      const message = `${problem.message}. Each tick${where} therefore asks the API server. ${remedy}`;
      context.emit({ level: 'warning', code: 'watch-refused', message });
    }
    // A call that is cancelled fails as a request would.
    return cache.isLive() && !context.signal.aborted ? cache : undefined;
  };
}

async function open<Raw extends Named, Kept>(config: KubeConfigLike, indexed: Indexed<Raw, Kept>) {
  const index = new Map<string, Set<Kept>>();
  const termsOf = (object: Kept | undefined) => (object && indexed.termsOf?.(object)) || [];
  function onChange(now: Kept | undefined, before: Kept | undefined): void {
    for (const term of termsOf(before)) {
      if (index.get(term)?.delete(before!) && index.get(term)!.size === 0) index.delete(term);
    }
    for (const term of termsOf(now)) index.set(term, (index.get(term) ?? new Set<Kept>()).add(now!));
  }
  const informer = await openInformer(config, indexed, { onChange });
  return { ...informer, having: (term: string) => index.get(term) ?? NOTHING };
}
