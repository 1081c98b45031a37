import type { Item } from '../client/api.js';
import { type Right, rightsTo } from '../client/rights.js';
import { PODS } from '../objects/pods.js';
import { eventRights } from './events.js';
import { MODE_ANNOTATION } from './mode.js';

/** The rights that both `hpa` and `scale` need, beside those to scale. */
export function commonRights(target: Item, namespace: string): Right[] {
  return [
    ...rightsTo(['list'], { ...PODS, namespace }),
    ...rightsTo(['get'], target, `obey the annotation ${MODE_ANNOTATION}, and to join a pool`),
    ...eventRights(namespace),
  ];
}
