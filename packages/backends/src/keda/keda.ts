import { type Backend, type Context, MINUTE_MS } from '@prescale/core';
import { checkKubernetesOptions } from '../kubernetes/client/options.js';
import { checkCount } from '../shared/check-count.js';
import { standingWarning } from '../shared/standing-warning.js';
import { backendSchema, DEFAULTS, type KedaOptions } from './options.js';
import { findTarget, UNCHECKED } from './target.js';
import { isServed, type Served, type Trigger } from './trigger.js';

/** What `keda` returns: a backend that `serveKeda` answers for. */
export interface KedaBackend extends Backend {
  /** Forgets its count, so that the next starts from what runs. */
  release(): Promise<void>;
}

// Several of KEDA's polls and of the HPA's syncs.
const PATIENCE_MS = 3 * MINUTE_MS;

/**
 * A backend that writes nothing: `serveKeda` gives its count to KEDA, which takes the largest of its triggers.
 * Every copy of a controller runs it, so any of them can answer.
 *
 * @example
 * keda({ namespace: 'ml', name: 'llama' });
 */
export function keda(options: KedaOptions = {}): KedaBackend {
  checkKubernetesOptions(backendSchema, options);
  const target = findTarget(options);
  const trigger: Trigger = {
    seesTarget: target !== undefined,
    tolerance: options.tolerance ?? DEFAULTS.tolerance,
    look: target?.look ?? (() => Promise.resolve(undefined)),
  };
  const warn = standingWarning('keda-not-following');
  let count: number | undefined;
  let shortSince: number | undefined;

  function watchFollowing(replicas: number, context: Context): void {
    shortSince = count !== undefined && replicas < count ? (shortSince ?? context.now) : undefined;
    const isIgnored = shortSince !== undefined && context.now - shortSince >= PATIENCE_MS;
    const remedy = "Check the ScaledObject's trigger and maximum, and its HPA's tolerance and policies";
    warn(isIgnored ? `KEDA runs ${replicas} replicas, and is told ${count}. ${remedy}` : undefined, context);
  }

  const backend: Served = {
    perCopy: true,
    kedaTrigger: trigger,
    replicaShape: target?.replicaShape,
    check: target?.check ?? (() => Promise.resolve([UNCHECKED])),

    async observe(context) {
      context.signal.throwIfAborted();
      if (!target) {
        const own = count ?? 0;
        return { requested: own, desired: own, isFloor: true, ready: own, starting: 0, readyIsAssumed: true };
      }
      const capacity = await target.read(context);
      watchFollowing(capacity.desired, context);
      // It starts from what runs, and asks for a write, after which the count no longer follows other triggers.
      return { ...capacity, requested: count ?? capacity.desired, ...(count === undefined && { unsettled: true }) };
    },

    scaleTo: (next, { signal }) =>
      Promise.resolve().then(() => {
        signal.throwIfAborted();
        checkCount(next);
        return { accepted: (count = next) };
      }),

    release() {
      count = undefined;
      return Promise.resolve();
    },
  };
  return backend;
}

/** The JSON Schema of the options, without `kubeConfig`. */
keda.schema = backendSchema;

/** Whether a backend was made by `keda`, and so needs `serveKeda`. */
export function isKedaBackend(backend: Backend): backend is KedaBackend {
  return isServed(backend);
}
