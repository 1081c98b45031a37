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
 * The metric is a count of replicas against a target of 1, and the trigger is active above 0. The answer depends on the
 * mode:
 *
 * - `active` gives the count. It holds while a demand is unknown, or the last tick gave no decision or is over three
 *   intervals old.
 * - `paused` gives the last count. If there is none, or no other trigger, it gives at least what runs.
 * - `shadow` and `off` give 0 and not active beside a trigger such as `prometheus`, which leaves it to that trigger.
 *   Beside only `cpu` or `memory` they give 0 and active, as those alone never scale to zero. If no other trigger is
 *   known to take over, they hold, and warn. Just after a trigger has failed they are active once more, which starts
 *   KEDA's cooldown afresh.
 *
 * **While it holds,** other triggers can scale up, and nothing scales down. The answer is `UNAVAILABLE` where the
 * ScaledObject shows that an error holds. Where its `fallback` could scale down, or it cannot be read, the answer is
 * the replicas that run. With no view of the cluster it is active and has no metric, or is `UNAVAILABLE` if no demand
 * was seen.
 *
 * **The ScaledObject** tells it the target, `maxReplicaCount` and the other triggers. It reads the one that the options
 * name or, with another `kind`, the one that asks. It knows no other trigger with `keda({})`, which reads no cluster,
 * or under a `scalingModifiers` formula. The annotation `prescale/mode` works on the target, and on a ScaledObject that
 * the options name. It records no Kubernetes Events, as each copy would repeat them.
 *
 * **After a restart** the count starts from the replicas that run, and keeps them for `releaseAfter`. With `keda({})`
 * it holds until it has known its demand for `releaseAfter` and has climbed from 0 at its rate. It then takes its own
 * count for what is ready, which is no basis for a utilisation signal, and `lead: auto` learns nothing.
 *
 * **With several copies,** a workload in a pool or a budget is run by a single one, and the others hold. The server has
 * KEDA connect anew every 30 seconds, so it reaches that copy within a few tries.
 *
 * **The HPA ignores a rise of up to 10%.** Told 24 with 22 running, it does nothing. So prescale says 25, the least
 * that it heeds, until they run, and the extra replica stays until the need falls. It does not if that would pass
 * `maxReplicas`, `maxReplicaCount` or a budget. Where the cluster supports `behavior.scaleUp.tolerance`, set that and
 * `tolerance` to 0.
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
