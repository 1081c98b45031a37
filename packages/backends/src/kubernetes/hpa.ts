import {
  type Backend,
  type Context,
  type Duration,
  durationSchema,
  parseDuration,
  type Schema,
  toPrescaleError,
} from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import { createApi, retryOnConflict } from './api.js';
import { createDescent } from './descent.js';
import { floorOf, floorPatch, type Hpa, hpasIn, nextFloor } from './floor.js';
import { hpaWarnings } from './hpa-warnings.js';
import { checkClusterOptions, checkCount, type ClusterOptions, nameSchema } from './options.js';
import { targetsIn } from './targets.js';

/** The options of `hpa`. */
export interface HpaOptions extends ClusterOptions {
  /** The name of the HorizontalPodAutoscaler, not of its target. */
  name: string;
  /** The most of itself that the floor loses in one step, in percent, rounded up to a replica. Default: 20. */
  stepDownPercent?: number;
  /** The least time between two steps down. Default: `30s`. */
  stepDownEvery?: Duration;
}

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
      description: 'The most of itself that the floor loses in one step',
    },
    stepDownEvery: durationSchema('The least time between two steps down', '0s', '1h', DEFAULT_STEP_DOWN_EVERY),
  },
};

/**
 * Scales by raising the `minReplicas` of the user's own HPA, which stays as the safety net.
 *
 * The floor stays between the original minimum and the HPA's maximum. It rises at once and falls in steps, because
 * the HPA's stabilisation window does not cushion a lowered minimum.
 *
 * @example
 * hpa({ namespace: 'ml', name: 'llama' });
 */
export function hpa(options: HpaOptions): Backend & Required<Pick<Backend, 'release' | 'replicaShape'>> {
  checkClusterOptions(schema, options);
  const { namespace, name, stepDownPercent = DEFAULT_STEP_DOWN_PERCENT } = options;
  const item = { ...hpasIn(namespace), name };
  const api = createApi(options.kubeConfig);
  const targets = targetsIn(api, namespace);
  const descent = createDescent(stepDownPercent, parseDuration(options.stepDownEvery ?? DEFAULT_STEP_DOWN_EVERY));
  const warnings = hpaWarnings(namespace);
  const warnDelayed = standingWarning('hpa-raise-delayed');

  async function read(context: Context) {
    const object = await api.get<Hpa>(item, context);
    const floor = floorOf(object);
    descent.saw(floor.present, context.now);
    warnings.ofHpa(object, context);
    return { object, floor, target: object.spec.scaleTargetRef };
  }

  function moveFloor(wanted: number, context: Context) {
    return retryOnConflict(async () => {
      const { object, floor, target } = await read(context);
      const next = nextFloor(floor, wanted, descent.allowance(context.now));
      const patch = floorPatch(object, next);
      const after = patch ? floorOf(await api.patch<Hpa>(item, patch, context)) : floor;
      descent.saw(after.present, context.now);
      return { before: floor, accepted: after.present, target };
    });
  }

  return {
    async observe(context) {
      const { object, floor, target } = await read(context);
      const replicas = await targets.count(target, context);
      warnings.ofTarget(object, replicas.desired, context);
      return { requested: floor.present, ...replicas, min: floor.original, max: floor.max };
    },

    async scaleTo(count, context) {
      checkCount(count);
      const { before, accepted, target } = await moveFloor(count, context);
      if (accepted <= before.present) return { accepted };

      // The HPA would do the same at its next sync, up to 15 s away. Zero is the user's off switch, unless the
      // HPA's own minimum put it there.
      const isShort = (replicas: number) => replicas < accepted && (replicas > 0 || before.original === 0);
      const problem = await targets.setIf(target, accepted, isShort, context).then(() => undefined, toPrescaleError);
      warnDelayed(problem && `The new floor takes effect at the HPA's next sync. ${problem.message}`, context);
      return { accepted };
    },

    async replicaShape(context) {
      return targets.shape((await api.get<Hpa>(item, context)).spec.scaleTargetRef, context);
    },

    async release(context) {
      await moveFloor(0, context);
    },
  };
}

/** The JSON Schema of the options, without `kubeConfig`. */
hpa.schema = schema;
