import type { Context, Notice } from '@prescale/core';
import type { Api, Item } from '../client/api.js';
import { checkRights, rightsTo } from '../client/rights.js';
import { isUnserved } from '../client/unserved.js';
import { type Hpa, hpasIn } from '../objects/hpas.js';
import { scaleOf } from '../targets/kinds.js';
import { commonRights, TO_WATCH } from '../targets/rights.js';
import { targetsIn } from '../targets/targets.js';
import { floorOf } from './floor.js';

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
  const wakesFromZero = hpa && floorOf(hpa).original === 0;
  const rights = [
    ...rightsTo(['get', 'patch'], item),
    ...rightsTo(['get'], scaleOf(target)),
    ...rightsTo(['patch'], scaleOf(target), wakesFromZero ? undefined : "raise the target before the HPA's next sync"),
    ...commonRights(target, namespace),
    ...rightsTo(['list', 'watch'], hpasIn(namespace), TO_WATCH),
  ];
  const found = await checkRights(api, rights, context);
  return hpa ? found : [...found, { level: 'info', code: 'target-assumed', message: guess }];
}
