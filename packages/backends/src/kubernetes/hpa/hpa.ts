import {
  type Backend,
  type Context,
  type Duration,
  durationSchema,
  parseDuration,
  type Schema,
  toPrescaleError,
} from '@prescale/core';
import { checkCount } from '../../shared/check-count.js';
import { standingWarning } from '../../shared/standing-warning.js';
import { createApi, retryOnConflict } from '../client/api.js';
import { cachesIn } from '../client/caches.js';
import { checkKubernetesOptions, type KubernetesOptions, nameSchema } from '../client/options.js';
import { type Hpa, hpasIn } from '../objects/hpas.js';
import { eventRecorder, type Subject } from '../targets/events.js';
import { mayRelease, mayScale, modeReader, strictest } from '../targets/mode.js';
import type { Reading } from '../targets/reading.js';
import { paceRestores } from '../targets/restores.js';
import { targetsIn } from '../targets/targets.js';
import { blocksApply } from './appliers.js';
import { checkHpa } from './check.js';
import { createDescent } from './descent.js';
import { rememberFloor } from './floor-memory.js';
import { floorOf, floorPatch, isStranded, lastFloor, nextFloor } from './floor.js';
import { lowerHeld, shouldHold } from './held-target.js';
import { holdChange } from './hold.js';
import { accessHpa } from './hpa-access.js';
import { withoutFloor } from './metrics.js';
import { hpaWarnings } from './warnings.js';

/** The options of `hpa`. */
export interface HpaOptions extends KubernetesOptions {
  /** The name of the HorizontalPodAutoscaler, not of its target. */
  name: string;
  /** The most of itself that the floor loses in one step, in percent, rounded up to a replica. Default: 20. */
  stepDownPercent?: number;
  /** The least time between two steps down. Default: `30s`. */
  stepDownEvery?: Duration;
}

/** What `hpa` returns: a backend that has these optional abilities for certain. */
export type HpaBackend = Backend &
  Required<Pick<Backend, 'markIdlest' | 'release' | 'replicaShape' | 'recordEvent' | 'check'>>;

// The pods that remain then take a quarter more load each, which fits the headroom of a 70% target.
const DEFAULT_STEP_DOWN_PERCENT = 20;
// Two syncs of the HPA controller: one to act on a step, and one to see what it did.
const DEFAULT_STEP_DOWN_EVERY = '30s';

const schema: Schema = {
  type: 'object',
  description: 'Raises the minReplicas of an HPA ahead of demand',
  required: ['namespace', 'name'],
  additionalProperties: false,
  properties: {
    namespace: nameSchema('The namespace of the HPA'),
    name: nameSchema('The name of the HPA, not of its target'),
    stepDownPercent: {
      type: 'number',
      exclusiveMinimum: 0,
      maximum: 100,
      default: DEFAULT_STEP_DOWN_PERCENT,
      description: 'The most of itself that the floor loses in one step, in percent',
    },
    stepDownEvery: durationSchema('The least time between two steps down', '0s', '1h', DEFAULT_STEP_DOWN_EVERY),
  },
};

/**
 * Scales by raising the `minReplicas` of the user's own HPA, which stays as the safety net.
 *
 * The floor stays between the original minimum and the HPA's maximum. It rises at once and falls in steps, because
 * the HPA's stabilisation window does not cushion a lowered minimum. If another writer puts the original back, the
 * floor is restored, at a bounded rate. An apply by Helm or Argo CD meets no conflict, and costs no pod.
 *
 * What `scale` says of ready pods, the idlest pods, watches, `prescale/mode`, restores and Kubernetes Events holds here
 * too.
 *
 * **The floor.** The target is raised with it, without waiting for the HPA's next sync. It falls by at most one step a
 * tick. While it is above the original, the HPA has two annotations: `prescale/original-min-replicas`, and
 * `prescale/floor`, the last floor written. Mode `off` steps it back to the original, and removes them. Any other
 * `minReplicas` that someone sets becomes the original. prescale cannot see one that equals the present floor, so for
 * that, edit `prescale/original-min-replicas`.
 *
 * **Waking from zero.** An HPA whose own minimum is 0 is woken from zero. A floor above 0 turns such an HPA off until
 * its target runs, so each tick raises the target until that lands, also after a restart. Without `patch` on the
 * target's `/scale`, `hpa` still works, with the warning `hpa-raise-delayed`, but cannot wake a target. It then leaves
 * the floor at 0, so that the HPA can.
 *
 * **Helm, Argo CD and server-side apply.** Where one of those manages the HPA:
 *
 * - After each write, `hpa` takes `minReplicas` out of its own `managedFields`, so that an apply meets no conflict.
 *   Under Argo CD alone this is left out, as Argo CD forces its applies.
 * - While the floor is what keeps the pods, it holds the HPA: it sets `behavior.scaleDown.selectPolicy` to `Disabled`,
 *   and keeps your value in the annotation `prescale/original-scale-down`.
 * - When the floor falls and the HPA's metrics ask for no more, it lowers the target itself, at the pace of
 *   `stepDownPercent`. When they keep more pods than the floor, the next tick lifts the hold, and the HPA falls by its
 *   own rules.
 * - The hold is gone once the floor is back at the original, and at the first tick in mode `off`. `prescale run` also
 *   lifts it when the workload leaves the file, or cannot start for a mistake, and `prescale release` lifts all that
 *   are left. A program does that with `liftHolds`.
 *
 * **Limits.** When an HPA falls by its own metrics, above a floor that stays, no pod is marked as idle. A revert is
 * noticed from the annotations, or else from memory, so one that strips them while prescale is stopped goes unreported.
 * The pace of steps down is kept in memory, so a restart can bring one forward.
 *
 * @example
 * hpa({ namespace: 'ml', name: 'llama' });
 */
export function hpa(options: HpaOptions): HpaBackend {
  checkKubernetesOptions(schema, options);
  const { namespace, name, stepDownPercent = DEFAULT_STEP_DOWN_PERCENT } = options;
  const item = { ...hpasIn(namespace), namespace, name };
  const api = createApi(options.kubeConfig);
  const caches = cachesIn(options.kubeConfig, namespace);
  const targets = targetsIn(api, namespace, caches);
  const access = accessHpa(api, caches, item);
  const descent = createDescent(stepDownPercent, parseDuration(options.stepDownEvery ?? DEFAULT_STEP_DOWN_EVERY));
  const warnings = hpaWarnings(namespace);
  const warnDelayed = standingWarning('hpa-raise-delayed');
  const memory = rememberFloor();
  const restores = paceRestores();
  const modeOf = modeReader();
  const record = eventRecorder(api, namespace);
  let subject: Subject | undefined;

  function take(answer: Hpa, context: Context) {
    const object = memory.recall(answer);
    const floor = floorOf(object);
    descent.saw(floor.present, context.now);
    warnings.ofHpa(object, context);
    const mode = modeOf(object.metadata, `HPA ${namespace}/${name}`, context);
    const reference = { apiVersion: item.apiVersion, kind: 'HorizontalPodAutoscaler', name, uid: object.metadata.uid };
    return { object, floor, mode, reference, target: object.spec.scaleTargetRef };
  }

  const read = async (context: Context) => take(await access.read(context), context);

  function moveFloor(wanted: number, purpose: 'scale' | 'release', context: Context, mostDown?: number) {
    const allows = purpose === 'scale' ? mayScale : mayRelease;
    return retryOnConflict(async () => {
      const { object, floor, mode, target } = await read(context);
      const unmoved = { before: floor, accepted: floor.present, target, isHeld: false };
      const next = nextFloor(floor, wanted, mostDown ?? descent.allowance(context.now));
      const isRestore = floor.record === 'reverted' && next > floor.present;
      if (isRestore && !restores.isDue(context.now)) return unmoved;
      const isHeld = purpose === 'scale' && (await shouldHold(targets, object, next, context));
      const patch = floorPatch(object, next, holdChange(object, isHeld));
      if (!patch && !blocksApply(object)) return unmoved;
      if (!allows(mode) || !allows(await targets.modeOf(target, context))) return unmoved;
      if (!patch) return access.disown(object, context).then(() => unmoved);

      if (next === floor.original) memory.forget();
      const written = await access.patch(patch, context);
      const after = take(written, context);
      if (isRestore) restores.made(context.now);
      // The floor stands all the same, and the next tick tries again.
      await access.disown(written, context).catch(() => {});
      return { ...unmoved, accepted: after.floor.present, isHeld };
    });
  }

  return {
    async observe(context) {
      const { object, floor, reference, target, mode: own } = take(await access.peek(context), context);
      const reading = await targets.peek(target, context);
      const mode = strictest(own, reading.mode);
      subject = { ...reference, mode };
      const replicas = await targets.count(reading, context);
      warnings.ofTarget(object, replicas.desired, context);
      const { present, original, max, reverted } = floor;
      // The record of a floor that no longer stands has to go, or a later edit could pass for a revert.
      const isOutdated = mayScale(mode) && (floor.record === 'reverted' || floor.record === 'overruled');
      const isAtFloor = present > original && replicas.desired <= present;
      const isUnguarded = mayScale(mode) && (blocksApply(object) || holdChange(object, isAtFloor) !== undefined);
      const limits = { min: original, max, ...(mode && { mode }), ...(isOutdated && { reverted, unsettled: true }) };
      const needsWaking = mayScale(mode) && isStranded(floor, replicas.desired);
      const above = { isFloor: true, autoscaler: withoutFloor(object, replicas.ready) };
      return {
        requested: present,
        ...above,
        ...replicas,
        ...limits,
        ...((needsWaking || isUnguarded) && { unsettled: true }),
      };
    },

    async scaleTo(count, context) {
      checkCount(count);
      const { before, accepted, target, isHeld } = await moveFloor(count, 'scale', context);
      if (isHeld && accepted < lastFloor(before))
        await lowerHeld(targets, target, lastFloor(before), accepted, context);
      const floor = { ...before, present: accepted };
      const hasRisen = accepted > before.present;
      if (!hasRisen && !isStranded(floor, 0)) return { accepted };

      let isWaking = false;
      // The HPA would raise a target that runs at its next sync, up to 15 s away. Zero is the user's off switch, unless
      // the HPA's own minimum put it there.
      function raise({ replicas, mode }: Reading): number | undefined {
        isWaking = isStranded(floor, replicas);
        return mayScale(mode) && (isWaking || (hasRisen && replicas > 0 && replicas < accepted)) ? accepted : undefined;
      }
      const problem = await targets.update(target, raise, context).then(() => undefined, toPrescaleError);
      if (isWaking && problem?.code === 'permission-denied') {
        // No try will land, so the HPA is turned on again, to wake the target by its own metrics.
        await moveFloor(0, 'scale', context, Infinity);
        throw problem;
      }
      const when = isWaking ? 'when the target is woken, which each tick tries' : "at the HPA's next sync";
      warnDelayed(problem && `The new floor takes effect ${when}. ${problem.message}`, context);
      return { accepted };
    },

    async markIdlest(count, loads, context) {
      const { mode, target, floor } = await read(context);
      // The floor falls in steps, and the pods are ranked anew for each.
      const step = floor.present - nextFloor(floor, 0, descent.allowance(context.now));
      if (mayScale(mode) && step > 0) await targets.markIdlest(target, Math.min(count, step), loads, context);
    },

    async replicaShape(context) {
      return targets.shape((await access.peek(context)).spec.scaleTargetRef, context);
    },

    async release(context) {
      await moveFloor(0, 'release', context);
    },

    async recordEvent(event, context) {
      if (!subject) {
        const { reference, mode } = await read(context);
        subject = { ...reference, mode };
      }
      await record(event, subject, context);
    },

    check: (context) => checkHpa(api, item, context),
  };
}

/** The JSON Schema of the options, without `kubeConfig`. */
hpa.schema = schema;
