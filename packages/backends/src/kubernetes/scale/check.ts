import type { Context, Notice } from '@prescale/core';
import type { Api } from '../client/api.js';
import { checkRights, rightsTo } from '../client/rights.js';
import { hpasIn } from '../objects/hpas.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import { scaleOf } from '../targets/kinds.js';
import { commonRights, TO_WATCH } from '../targets/rights.js';
import { targetsIn } from '../targets/targets.js';

/** The rights that `scale` lacks. */
export async function checkScale(
  api: Api,
  namespace: string,
  ref: ScaleTargetRef,
  context: Context,
): Promise<Notice[]> {
  const target = await targetsIn(api, namespace).locate(ref, context);
  const own = [...rightsTo(['get', 'patch'], scaleOf(target)), ...rightsTo(['list'], hpasIn(namespace))];
  const watch = rightsTo(['watch'], hpasIn(namespace), TO_WATCH);
  return checkRights(api, [...own, ...commonRights(target, namespace), ...watch], context);
}
