import { MINUTE_MS, type PrescaleError } from '@prescale/core';
import { unlessAborted } from '../../shared/unless-aborted.js';
import { defaultKubeConfig } from './kubeconfig.js';
import type { KubeConfigLike } from './options.js';
import { type Followed, keyOf, type Named, reflect } from './reflector.js';

export type { Followed } from './reflector.js';

/** Its functions must not throw. */
export interface Listener<Kept> {
  /** Takes each object that is there already, and then each change. A deletion has no `now`. A new list repeats all. */
  readonly onChange?: (now: Kept | undefined, before: Kept | undefined) => void;
  /** Takes each failure to list or watch. The informer tries again: after a refusal, in five minutes. */
  readonly onProblem?: (problem: PrescaleError) => void;
}

/** One user's view of the objects of one resource. It does not keep the process alive. */
export interface Informer<Kept> {
  /** Whether a watch stands. If not, the objects are those last seen, or none. */
  isLive(): boolean;
  /** Why it is not live, if something has failed. */
  problem(): PrescaleError | undefined;
  /** Resolves once it is live, and rejects with its problem if that comes first. The wait keeps the process alive. */
  ready(signal: AbortSignal): Promise<void>;
  get(name: string, namespace?: string): Kept | undefined;
  list(): Kept[];
  /** The watch ends with its last user. */
  stop(): void;
}

interface Shared<Kept> {
  readonly id: string;
  readonly keep: unknown;
  readonly objects: Map<string, Kept>;
  readonly users: Set<Listener<Kept>>;
  readonly waiting: Set<() => void>;
  readonly stopper: AbortController;
  isLive: boolean;
  problem?: PrescaleError;
}

const running = new WeakMap<KubeConfigLike, Set<Shared<unknown>>>();

/** Joins the informer that the users of this kubeconfig share, or starts it. It does not wait for the list. */
export async function openInformer<Raw extends Named, Kept>(
  kubeConfig: KubeConfigLike | undefined,
  followed: Followed<Raw, Kept>,
  listener: Listener<Kept> = {},
): Promise<Informer<Kept>> {
  const config = kubeConfig ?? (await defaultKubeConfig());
  if (!running.has(config)) running.set(config, new Set());
  const all = running.get(config) as Set<Shared<Kept>>;
  const { apiVersion, plural, namespace: home, onlyMetadata = false } = followed.collection;
  const id = JSON.stringify([apiVersion, plural, home, onlyMetadata, followed.query ?? {}]);
  const shared = [...all].find((one) => one.id === id && one.keep === followed.keep) ?? start(config, id, followed);
  const user = { ...listener };
  all.add(shared);
  shared.users.add(user);
  for (const object of shared.objects.values()) user.onChange?.(object, undefined);
  if (shared.problem) user.onProblem?.(shared.problem);

  return {
    isLive: () => shared.isLive && shared.users.has(user),
    problem: () => shared.problem,
    ready: (signal) => untilLive(shared, signal),
    get: (name, namespace = home) => shared.objects.get(keyOf(name, namespace)),
    list: () => [...shared.objects.values()],
    stop() {
      if (!shared.users.delete(user) || shared.users.size > 0) return;
      all.delete(shared);
      shared.stopper.abort();
    },
  };
}

function start<Raw extends Named, Kept>(config: KubeConfigLike, id: string, followed: Followed<Raw, Kept>) {
  const [objects, stopper, { keep }] = [new Map<string, Kept>(), new AbortController(), followed];
  const shared: Shared<Kept> = { id, keep, objects, stopper, users: new Set(), waiting: new Set(), isLive: false };

  function set(key: string, object: Kept | undefined): void {
    const before = objects.get(key);
    if (object === undefined) objects.delete(key);
    else objects.set(key, object);
    if (object !== before) for (const user of shared.users) user.onChange?.(object, before);
  }
  function replace(listed: ReadonlyMap<string, Kept>): void {
    for (const key of objects.keys()) if (!listed.has(key)) set(key, undefined);
    for (const [key, object] of listed) set(key, object);
  }
  function state(isLive: boolean, problem?: PrescaleError): void {
    Object.assign(shared, { isLive, problem });
    if (problem) for (const user of shared.users) user.onProblem?.(problem);
    for (const wake of shared.waiting) wake();
  }
  void reflect(config, followed, { set, replace, state }, stopper.signal);
  return shared;
}

async function untilLive<Kept>(shared: Shared<Kept>, given: AbortSignal): Promise<void> {
  const signal = AbortSignal.any([given, shared.stopper.signal]);
  const hold = setInterval(() => {}, MINUTE_MS);
  let wake = (): void => {};
  const woken = () => wake();
  shared.waiting.add(woken);
  try {
    while (!shared.isLive) {
      if (shared.problem) throw shared.problem;
      await unlessAborted(new Promise<void>((resolve) => (wake = resolve)), signal);
    }
  } finally {
    clearInterval(hold);
    shared.waiting.delete(woken);
  }
}
