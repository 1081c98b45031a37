import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, MINUTE_MS, type PrescaleError, SECOND_MS, systemClock, toPrescaleError } from '@prescale/core';
import { type Collection, createApi } from './api.js';
import type { KubeConfigLike } from './options.js';
import { Refusal } from './refusal.js';
import { isUnserved } from './unserved.js';
import { watchOnce } from './watch.js';

/** What an informer follows. */
export interface Followed<Raw, Kept> {
  /** Without a namespace, the whole cluster. */
  readonly collection: Collection;
  /** A `labelSelector` or a `fieldSelector`. */
  readonly query?: Record<string, string>;
  /** Picks the fields that are used. Users share an informer only if they pass the very same function. */
  readonly keep: (object: Raw) => Kept;
}

/** Takes what a reflector learns. Keys come from `keyOf`. */
export interface Mirror<Kept> {
  replace(objects: ReadonlyMap<string, Kept>): void;
  set(key: string, object: Kept | undefined): void;
  state(isLive: boolean, problem?: PrescaleError): void;
}

export interface Named {
  readonly metadata: { readonly name: string; readonly namespace?: string; readonly resourceVersion?: string };
}

const LIST_MS = MINUTE_MS;
const FIRST_WAIT_MS = SECOND_MS / 2;
const LONGEST_WAIT_MS = 10 * SECOND_MS;
// Each refusal is a line in the cluster's audit log.
const ASK_AGAIN_MS = 5 * MINUTE_MS;
const GONE = 410;

export const keyOf = (name: string, namespace = ''): string => `${namespace}/${name}`;

/**
 * Lists, and then watches until `signal` aborts. The client's own informer keeps whole objects, reconnects with no
 * pause, and after an error goes on serving what it had.
 */
export async function reflect<Raw extends Named, Kept>(
  config: KubeConfigLike,
  { collection, query = {}, keep }: Followed<Raw, Kept>,
  mirror: Mirror<Kept>,
  signal: AbortSignal,
): Promise<void> {
  const api = createApi(config, { isBackground: true });
  const contextOf = (signal: AbortSignal): Context => ({ now: systemClock.now(), signal, emit() {} });
  const keyFor = ({ metadata }: Raw) => keyOf(metadata.name, metadata.namespace ?? collection.namespace);
  let version: string | undefined;
  let waitMs = 0;

  async function list(): Promise<string | undefined> {
    const objects = new Map<string, Kept>();
    const context = contextOf(AbortSignal.any([signal, AbortSignal.timeout(LIST_MS)]));
    let listed: string | undefined;
    for await (const { items, metadata } of api.pages<Raw>(collection, query, context)) {
      for (const object of items ?? []) objects.set(keyFor(object), keep(object));
      listed = metadata?.resourceVersion;
    }
    mirror.replace(objects);
    return listed;
  }

  function saw(type: string, event: unknown): void {
    const object = event as Raw;
    if (type !== 'BOOKMARK') mirror.set(keyFor(object), type === 'DELETED' ? undefined : keep(object));
    version = object.metadata.resourceVersion;
  }

  while (!signal.aborted) {
    let openedAt = Infinity;
    let problem: PrescaleError | undefined;
    function opened(): void {
      openedAt = performance.now();
      mirror.state(true);
    }
    try {
      version ||= await list();
      await watchOnce(
        config,
        collection,
        { ...query, resourceVersion: version ?? '' },
        { opened, saw },
        contextOf(signal),
      );
    } catch (error) {
      const isExpired = error instanceof Refusal && error.status === GONE;
      if (!isExpired) problem = toPrescaleError(error);
      // After a break the server may be another, restored from a backup, whose versions are not ours.
      if (openedAt < Infinity || isExpired) version = undefined;
    }
    if (signal.aborted) return;
    mirror.state(false, problem);
    const hasLasted = performance.now() - openedAt > LONGEST_WAIT_MS;
    waitMs = hasLasted ? 0 : Math.min(2 * waitMs || FIRST_WAIT_MS, LONGEST_WAIT_MS);
    const pauseMs = isUnserved(problem) && openedAt === Infinity ? ASK_AGAIN_MS : waitMs;
    await sleep(Math.max(pauseMs, problem?.retryAfterMs ?? 0), undefined, { signal, ref: false }).catch(() => {});
  }
}
