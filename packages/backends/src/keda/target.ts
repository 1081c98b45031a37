import { type Backend, type Capacity, type Context, type Mode, optionError } from '@prescale/core';
import { createApi } from '../kubernetes/client/api.js';
import type { ScaleTargetRef } from '../kubernetes/objects/scale-target.js';
import { BUILT_IN_KINDS } from '../kubernetes/targets/kinds.js';
import { modeReader, strictest } from '../kubernetes/targets/mode.js';
import { targetsIn } from '../kubernetes/targets/targets.js';
import { DEFAULTS, type KedaOptions } from './options.js';
import { hasOneTrigger, maxOf, problemsOf, type ScaledObject, scaledObjectsIn, targetOf } from './scaled-object.js';

/** What KEDA scales, as the cluster has it. */
export interface Target extends Pick<Backend, 'replicaShape' | 'check'> {
  read(context: Context): Promise<{ capacity: Omit<Capacity, 'requested'>; isOnlyTrigger: boolean }>;
}

/** The target that the options name, if they name one. */
export function findTarget(options: KedaOptions): Target | undefined {
  const { namespace, name, kind = DEFAULTS.kind, apiVersion, kubeConfig } = options;
  const [given] = Object.entries(options).find(([, value]) => value !== undefined) ?? [];
  if (given === undefined) return undefined;
  if (!namespace || !name) throw optionError([namespace ? 'name' : 'namespace'], `is required with ${given}`);
  const api = createApi(kubeConfig);
  const targets = targetsIn(api, namespace);

  async function count(target: ScaleTargetRef, context: Context, asked?: Mode) {
    const reading = await targets.read(target, context);
    return { ...(await targets.count(reading, context)), mode: strictest(asked, reading.mode) };
  }

  if (kind !== DEFAULTS.kind) {
    if (!apiVersion && !BUILT_IN_KINDS.has(kind)) throw optionError(['apiVersion'], `is required for a ${kind}`);
    const target: ScaleTargetRef = { apiVersion, kind, name };
    return {
      read: async (context) => ({ capacity: await count(target, context), isOnlyTrigger: false }),
      replicaShape: (context) => targets.shape(target, context),
    };
  }

  const modeOf = modeReader();
  const get = (context: Context) => api.get<ScaledObject>({ ...scaledObjectsIn(namespace), name }, context);
  return {
    async read(context) {
      const object = await get(context);
      const asked = modeOf(object.metadata, `${kind} ${namespace}/${name}`, context);
      const replicas = await count(targetOf(object), context, asked);
      return { capacity: { ...replicas, max: maxOf(object) }, isOnlyTrigger: hasOneTrigger(object) };
    },
    replicaShape: async (context) => targets.shape(targetOf(await get(context)), context),
    check: async (context) => problemsOf(await get(context)),
  };
}
