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
