import { type Backend, type Context, optionError, PrescaleError, type Schema } from '@prescale/core';
import { checkCount } from '../../shared/check-count.js';
import { standingWarning } from '../../shared/standing-warning.js';
import { createApi, groupOf } from '../client/api.js';
import { cachesIn } from '../client/caches.js';
import { checkKubernetesOptions, type KubernetesOptions, nameSchema } from '../client/options.js';
import { unlessAbsent } from '../client/unserved.js';
import { cachedHpas, type Hpa, hpasIn, termOf } from '../objects/hpas.js';
import { apiVersionSchema, kindSchema, type ScaleTargetRef } from '../objects/scale-target.js';
import { eventRecorder, type Subject } from '../targets/events.js';
import { BUILT_IN_KINDS } from '../targets/kinds.js';
import { mayScale } from '../targets/mode.js';
import type { Reading } from '../targets/reading.js';
import { paceRestores } from '../targets/restores.js';
import { targetsIn } from '../targets/targets.js';
import { checkScale } from './check.js';
import { followOwnCount } from './own-count.js';

/** The options of `scale`. */
export interface ScaleOptions extends KubernetesOptions {
  /** The kind of the target, as in its manifest, such as `Deployment`. */
  kind: string;
  /** The name of the target. */
  name: string;
  /** As in its manifest. Not needed for a Deployment, StatefulSet, ReplicaSet or ReplicationController. */
  apiVersion?: string;
}

/** What `scale` returns: a backend that has these optional abilities for certain. */
export type ScaleBackend = Backend & Required<Pick<Backend, 'markIdlest' | 'replicaShape' | 'recordEvent' | 'check'>>;

const schema: Schema = {
  type: 'object',
  description: 'Sets the replicas of anything with a /scale subresource',
  required: ['namespace', 'kind', 'name'],
  additionalProperties: false,
  properties: {
    namespace: nameSchema('The namespace of the target'),
    kind: kindSchema('The kind of the target, such as Deployment'),
    name: nameSchema('The name of the target'),
    apiVersion: apiVersionSchema,
  },
};

/**
 * Scales a Deployment, a StatefulSet, or any other resource with a `/scale` subresource.
 * It refuses a target that an HPA scales, as the two would undo each other: use `hpa` for that. A count that
 * another writer lowers is restored, at a bounded rate.
 *
 * Every call first looks for such an HPA, and fails with `unsupported-target` if there is one. Each write is a
 * compare-and-swap. If only the target's status has moved, it is tried up to five times within a second. If its
 * replicas have changed since the decision's reading, it fails with `conflict`, and the next tick decides afresh. Mode
 * `off` leaves the count where it is. With the scoped packages, install `@kubernetes/client-node@1`.
 *
 * **Ready pods** are the target's own Ready pods, as `kubectl get` counts them, and not those of a canary or a Job with
 * the same labels. They count up to `spec.replicas`, so a rollout's surge is not capacity. The rest of `spec.replicas`
 * is starting, and `unscheduled` says how many of those have no node yet. A terminating pod is not ready. For a custom
 * kind with no `labelSelectorPath`, or if the server answers 404 for pods, `status.replicas` counts as ready, and
 * `lead: auto` learns nothing.
 *
 * **The idlest pods** get a negative `controller.kubernetes.io/pod-deletion-cost` before the count is lowered.
 *
 * - That needs a source that knows each pod's demand: a preset other than `endpoint-picker`, a query with `aggregate`
 *   whose series have the label `pod`, or your own source with `readLoads`.
 * - Only a ReplicaSet heeds the cost, so it works for a Deployment or a Rollout. A StatefulSet or a LeaderWorkerSet
 *   loses its last. Pods that are not Ready go before all others.
 * - prescale records its cost in `prescale/deletion-cost`. If any pod has a cost of your own, it leaves the order to
 *   you.
 * - Without `patch` on pods the count falls all the same, with one warning, `idlest-unmarked`.
 *
 * **Watches.** All `hpa` and `scale` backends of one kubeconfig share a watch on each namespace's pods, its HPAs and
 * each kind of target. Of a pod they keep its name, labels, owner, node, readiness and deletion cost.
 *
 * - A watch starts at the second reading in its namespace, and ends after three minutes with none. It never keeps a
 *   process alive.
 * - No write rests on a watch. Each follows a fresh read, and the next tick sees it.
 * - While a watch is down, each tick asks the API server, in four requests, and fails if that does. So it does without
 *   `list` or `watch`, when prescale warns once for each namespace, and tries again every five minutes.
 * - A watch that is silent for 65 s is opened anew. That is the longest that a server which hangs can go unnoticed.
 *
 * **The annotation `prescale/mode`** can only restrain the configured mode. `paused` leaves capacity as it is, and
 * still shows Events. `shadow` writes nothing, not even Events. `off`, which needs quotes in YAML, hands control back.
 * Any other value but `active` pauses, with a warning. For `hpa` it may be on the HPA or on its target, and of two
 * values the one named first here wins.
 *
 * It is read at each tick and again just before each write. On the object that is written, the compare-and-swap leaves
 * no gap. On an HPA's target, one write of the floor that is already under way can still land. Without `get` on the
 * target, prescale warns once, goes on scaling, and asks again every five minutes. If that right is lost later, the
 * value last read stands.
 *
 * **Restores.** When another writer undoes a count, the loop decides as if it still stood, so it comes back in one
 * step, within the limits, also while demand is missing. The first restore is at the next tick. The wait after each
 * starts at 10 s and doubles up to 3 minutes, and starts afresh after 15 quiet minutes, or a restart. More replicas
 * than `scale` set are held for `releaseAfter`. `scale` does not notice a revert that happens while prescale is
 * stopped, and the count then grows back by demand alone. Without `get` on the target, it takes a count that another
 * copy of prescale set for another writer's.
 *
 * **Kubernetes Events.** Under a controller, each change of count or mode, warning and error becomes an Event: on the
 * HPA for `hpa`, and on the target for `scale`. Its reason is the event's code, such as `Scaled` or `WriteFailed`.
 * Repeats raise the count of one Event, which keeps the newest message, cut to 1,024 bytes. Each target gets ten writes
 * at once and then one a minute, for warnings and for other Events apart. Without the right to `events`, prescale warns
 * once and scales as usual.
 *
 * **The kubeconfig** is read from the files in `KUBECONFIG`, else `~/.kube/config`, as kubectl does, by all of the
 * Kubernetes backends.
 *
 * - A `token`, a client certificate or a `tokenFile`, which is read again each minute, signs in.
 * - An `exec` plugin is run with `KUBERNETES_EXEC_INFO` and no terminal. A relative path starts at the file's folder.
 * - `as`, `as-groups`, `as-uid` and `as-user-extra` impersonate.
 * - Without a `proxy-url`, `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` are obeyed.
 * - An `http://` server, as of `kubectl proxy`, is sent no credentials, unless `insecure-skip-tls-verify` is set.
 * - A program's own `kubeConfig` is used as the client has loaded it, and the client alone ignores `tokenFile` and the
 *   proxy variables.
 *
 * @example
 * scale({ namespace: 'ml', kind: 'Deployment', name: 'llama' });
 */
export function scale(options: ScaleOptions): ScaleBackend {
  checkKubernetesOptions(schema, options);
  const { namespace, kind, name, apiVersion = BUILT_IN_KINDS.get(kind)?.apiVersion } = options;
  if (!apiVersion) {
    throw optionError(['apiVersion'], `is required unless kind is one of ${[...BUILT_IN_KINDS.keys()].join(', ')}`);
  }
  const target = { apiVersion, kind, name };
  const api = createApi(options.kubeConfig);
  const caches = cachesIn(options.kubeConfig, namespace);
  const targets = targetsIn(api, namespace, caches);
  const what = `${kind} ${namespace}/${name}`;
  const own = followOwnCount(what);
  const restores = paceRestores();
  const record = eventRecorder(api, namespace);
  const warnUnread = standingWarning('hpas-unread');
  let subject: Subject | undefined;
  /** The count on which the next decision rests. */
  let observed: number | undefined;

  // A `/scale` has the uid of its target.
  const subjectOf = ({ scale, mode }: Reading): Subject => ({ ...target, uid: scale.metadata?.uid, mode });

  // On every call, since an HPA can appear at any time.
  async function refuseIfAutoscaled(context: Context, cached?: ReadonlySet<Hpa>) {
    const hpas = cached ? [...cached] : await unlessAbsent(api.list<Hpa>(hpasIn(namespace), {}, context));
    warnUnread(
      hpas ? undefined : `The API server lists no autoscaling/v2 HPAs, so one on ${what} would go unseen`,
      context,
    );
    const rival = hpas?.find(({ spec }) => refersTo(spec.scaleTargetRef, target))?.metadata.name;
    if (!rival) return;
    throw new PrescaleError(
      'unsupported-target',
      `${what} is scaled by the HPA ${rival}, which would undo each change. ` +
        `Use the hpa backend instead: hpa: { namespace: ${namespace}, name: ${rival} }`,
    );
  }

  /** Writes only on top of the count that the decision rested on, so that a stale one never undoes a newer. */
  async function write(count: number, context: Context): Promise<number> {
    let basis = observed;
    observed = undefined;
    let step = 'hold' as 'hold' | 'stale' | 'write' | 'restore';

    function choose(reading: Reading): number | undefined {
      const { replicas, mode } = reading;
      basis ??= replicas;
      const isStale = replicas !== basis && replicas !== count && !own.wasSent(replicas);
      const isRestore = own.saw(reading, context) !== undefined && count > replicas;
      const isHeld = !mayScale(mode) || (isRestore && !restores.isDue(context.now));
      step = isHeld ? 'hold' : isStale ? 'stale' : isRestore ? 'restore' : 'write';
      if (isHeld || isStale || replicas === count) return undefined;
      own.sending(count);
      return count;
    }

    const accepted = await targets.update(target, choose, context);
    if (step === 'stale') {
      const why = `another writer changed its replicas from ${basis} to ${accepted} meanwhile`;
      throw new PrescaleError('conflict', `${what} was not set to ${count}, as ${why}`);
    }
    if (step !== 'hold') own.settled(accepted);
    if (step === 'restore') restores.made(context.now);
    return accepted;
  }

  return {
    async observe(context) {
      await refuseIfAutoscaled(context, (await caches(cachedHpas(namespace), context))?.having(termOf(target)));
      const reading = await targets.peek(target, context);
      const { replicas: requested, mode } = reading;
      [subject, observed] = [subjectOf(reading), requested];
      const reverted = own.saw(reading, context);
      const replicas = await targets.count(reading, context);
      return { requested, ...replicas, ...(mode && { mode }), ...(reverted && { reverted, unsettled: true }) };
    },

    async scaleTo(count, context) {
      checkCount(count);
      await refuseIfAutoscaled(context);
      return { accepted: await write(count, context) };
    },

    async recordEvent(event, context) {
      subject ??= subjectOf(await targets.read(target, context));
      await record(event, subject, context);
    },

    markIdlest: (count, loads, context) => targets.markIdlest(target, count, loads, context),
    replicaShape: (context) => targets.shape(target, context),
    check: (context) => checkScale(api, namespace, target, context),
  };
}

/** The JSON Schema of the options, without `kubeConfig`. */
scale.schema = schema;

// Every version of a group serves the same objects.
function refersTo({ apiVersion, kind, name }: ScaleTargetRef, target: Required<ScaleTargetRef>): boolean {
  const isSameGroup = !apiVersion || groupOf(apiVersion) === groupOf(target.apiVersion);
  return isSameGroup && kind === target.kind && name === target.name;
}
