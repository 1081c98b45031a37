import type { Context, Notice } from '@prescale/core';
import type { Api, Item } from './api.js';
import { eventRights } from './events.js';
import { type Hpa, hpasIn } from './floor.js';
import { MODE_ANNOTATION } from './mode.js';
import { PODS } from './nodes.js';
import { checkRights, type Right, rightsTo } from './rights.js';
import { scaleOf, type ScaleTargetRef, targetsIn } from './targets.js';
import { isUnserved } from './unserved.js';

/** The rights that `scale` lacks. */
export async function checkScale(
  api: Api,
  namespace: string,
  ref: ScaleTargetRef,
  context: Context,
): Promise<Notice[]> {
  const target = await targetsIn(api, namespace).locate(ref, context);
  const own = [...rightsTo(['get', 'patch'], scaleOf(target)), ...rightsTo(['list'], hpasIn(namespace))];
  return checkRights(api, [...own, ...commonRights(target, namespace)], context);
}

/** The rights that `hpa` lacks. */
export async function checkHpa(api: Api, item: Item & { namespace: string }, context: Context): Promise<Notice[]> {
  const { namespace, name } = item;
  const hpa = await api.get<Hpa>(item, context).catch((error: unknown) => {
    if (!isUnserved(error)) throw error;
  });
  // A guess lets one run name all that is missing.
  const ref = hpa ? hpa.spec.scaleTargetRef : { kind: 'Deployment', name };
  const guess = `As the HPA cannot be read, the rights were checked for a Deployment named ${name}`;
  const target = await targetsIn(api, namespace).locate(ref, context);
  const rights = [
    ...rightsTo(['get', 'patch'], item),
    ...rightsTo(['get'], scaleOf(target)),
    ...rightsTo(['patch'], scaleOf(target), "raise the target before the HPA's next sync"),
    ...commonRights(target, namespace),
  ];
  const found = await checkRights(api, rights, context);
  return hpa ? found : [...found, { level: 'info', code: 'target-assumed', message: guess }];
}

function commonRights(target: Item, namespace: string): Right[] {
  return [
    ...rightsTo(['list'], { ...PODS, namespace }),
    ...rightsTo(['get'], target, `obey the annotation ${MODE_ANNOTATION}, and to join a pool`),
    ...eventRights(namespace),
  ];
}
