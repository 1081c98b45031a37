import { type Context, isPrescaleError, type Schema } from '@prescale/core';
import { createApi, retryOnConflict } from '../client/api.js';
import { cachesIn } from '../client/caches.js';
import { checkKubernetesOptions, type KubernetesOptions, nameSchema } from '../client/options.js';
import { type Hpa, hpasIn } from '../objects/hpas.js';
import { floorOf } from './floor.js';
import { HOLD_ANNOTATION, holdChange } from './hold.js';
import { accessHpa } from './hpa-access.js';

/** The options of `liftHolds`. */
export interface LiftHoldsOptions extends KubernetesOptions {
  /** The name of one HorizontalPodAutoscaler. Default: all in the namespace. */
  name?: string;
}

/** A floor that prescale has raised, and that still stands. */
export interface RaisedFloor {
  /** The name of its HPA. */
  readonly name: string;
  /** Its `minReplicas`. */
  readonly present: number;
  /** The owner's minimum. */
  readonly original: number;
}

const schema: Schema = {
  type: 'object',
  required: ['namespace'],
  additionalProperties: false,
  properties: { namespace: nameSchema('The namespace of the HPAs'), name: nameSchema('The name of one HPA') },
};

/**
 * Lets HPAs that `hpa` has held scale down again, for when no loop will be there to do it. It changes no floor, so it
 * heeds no `prescale/mode`, and a loop that does run holds its HPA again. Resolves to the floors that are still raised.
 */
export async function liftHolds(options: LiftHoldsOptions, context: Context): Promise<RaisedFloor[]> {
  checkKubernetesOptions(schema, options);
  const { namespace, name: only, kubeConfig } = options;
  const [api, hpas] = [createApi(kubeConfig), hpasIn(namespace)];
  const unlessGone = (error: unknown): [] => {
    if (isPrescaleError(error, 'not-found')) return [];
    throw error;
  };

  function lift(name: string): Promise<void> {
    const access = accessHpa(api, cachesIn(kubeConfig, namespace), { ...hpas, namespace, name });
    return retryOnConflict(async () => {
      const hpa = await access.read(context);
      const change = holdChange(hpa, false);
      if (!change) return;
      const annotations = { [HOLD_ANNOTATION]: change.annotation };
      const metadata = { resourceVersion: hpa.metadata.resourceVersion, annotations };
      await access.disown(await access.patch({ metadata, spec: { behavior: change.behavior } }, context), context);
    });
  }

  const reading =
    only === undefined ? api.list<Hpa>(hpas, {}, context) : api.get<Hpa>({ ...hpas, name: only }, context);
  const found = [await reading.catch(unlessGone)].flat();
  for (const hpa of found) if (holdChange(hpa, false)) await lift(hpa.metadata.name).catch(unlessGone);
  return found.flatMap((hpa) => {
    const { present, original } = floorOf(hpa);
    return present > original ? { name: hpa.metadata.name, present, original } : [];
  });
}
