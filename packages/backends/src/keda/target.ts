import { type Backend, type Capacity, type Context, MINUTE_MS, type Notice, optionError } from '@prescale/core';
import { createApi } from '../kubernetes/client/api.js';
import { isUnserved } from '../kubernetes/client/unserved.js';
import type { ScaleTargetRef } from '../kubernetes/objects/scale-target.js';
import { BUILT_IN_KINDS } from '../kubernetes/targets/kinds.js';
import { modeReader, strictest } from '../kubernetes/targets/mode.js';
import { targetsIn } from '../kubernetes/targets/targets.js';
import { standingWarning } from '../shared/standing-warning.js';
import { DEFAULTS, type KedaOptions } from './options.js';
import { fallbackProblem, maxOf, problemsOf, type ScaledObject, scaledObjectsIn, targetOf } from './scaled-object.js';
import type { Trigger, View } from './trigger.js';

/** What KEDA scales, as the cluster has it. */
export interface Target extends Required<Pick<Backend, 'replicaShape' | 'check'>>, Pick<Trigger, 'look'> {
  read(context: Context): Promise<Omit<Capacity, 'requested'>>;
}

// Well within KEDA's cooldown and the HPA's window, which are five minutes each by default.
const VIEW_LIFE_MS = MINUTE_MS;

export const UNCHECKED: Notice = {
  level: 'warning',
  code: 'keda-unchecked',
  message: 'The ScaledObject is not named, so its trigger and fallback cannot be checked. Give its namespace and name',
};

/** The target that the options name, if they name one. */
export function findTarget(options: KedaOptions): Target | undefined {
  const { namespace, name, kind = DEFAULTS.kind, apiVersion, kubeConfig } = options;
  const [given] = Object.entries(options).find(([, value]) => value !== undefined) ?? [];
  if (given === undefined) return undefined;
  if (!namespace || !name) throw optionError([namespace ? 'name' : 'namespace'], `is required with ${given}`);
  const named: ScaleTargetRef | undefined = kind === DEFAULTS.kind ? undefined : { apiVersion, kind, name };
  if (named && !apiVersion && !BUILT_IN_KINDS.has(kind)) throw optionError(['apiVersion'], `is required for a ${kind}`);

  const api = createApi(kubeConfig);
  const targets = targetsIn(api, namespace);
  const modeOf = modeReader();
  const warnUnsafe = standingWarning('keda-fallback-unsafe');
  let view: View | undefined;
  let looking: Promise<unknown> | undefined;
  let lookedAt = -Infinity;

  const getObject = (objectName: string, context: Context) =>
    api.get<ScaledObject>({ ...scaledObjectsIn(namespace), name: objectName }, context);

  async function locate(context: Context): Promise<{ target: ScaleTargetRef; object?: ScaledObject }> {
    if (named) return { target: named };
    const object = await getObject(name!, context);
    return { target: targetOf(object), object };
  }

  /** Where the options name the target itself, only KEDA's requests tell which ScaledObject scales it. */
  async function objectOf(asker: string | undefined, context: Context): Promise<ScaledObject | undefined> {
    if (!asker) return undefined;
    const object = await getObject(asker, context).catch((error: unknown) => {
      if (!isUnserved(error)) throw error;
    });
    return object && targetOf(object).kind === kind && targetOf(object).name === name ? object : undefined;
  }

  async function refresh(asker: string | undefined, context: Context): Promise<void> {
    const { target, object = await objectOf(asker, context) } = await locate(context);
    view = { object, running: (await targets.read(target, context)).replicas };
  }

  return {
    async read(context) {
      const { target, object } = await locate(context);
      const asked = object && modeOf(object.metadata, `${kind} ${namespace}/${name}`, context);
      const reading = await targets.read(target, context);
      view = { object: object ?? view?.object, running: reading.replicas };
      if (object) lookedAt = context.now;
      warnUnsafe(view.object && fallbackProblem(view.object), context);
      const replicas = await targets.count(reading, context);
      // With no trigger but ours, nothing runs above our count.
      const isFloor = view.object?.spec.triggers?.length !== 1;
      return { ...replicas, isFloor, mode: strictest(asked, reading.mode), ...(object && { max: maxOf(object) }) };
    },

    async look(asker, context) {
      if (Math.abs(context.now - lookedAt) > VIEW_LIFE_MS) {
        lookedAt = context.now;
        // The last view stands, and the loop's own reading reports the failure.
        looking = refresh(asker, context).catch(() => {});
      }
      await looking;
      return view;
    },

    replicaShape: async (context) => targets.shape((await locate(context)).target, context),
    check: async (context) => (named ? [UNCHECKED] : problemsOf(await getObject(name, context))),
  };
}
