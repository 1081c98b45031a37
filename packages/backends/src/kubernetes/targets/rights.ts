import type { Item } from '../client/api.js';
import { type Right, rightsTo } from '../client/rights.js';
import { PODS } from '../objects/pods.js';
import { eventRights } from './events.js';
import { MODE_ANNOTATION } from './mode.js';

/** What the rights of the caches are for. */
export const TO_WATCH = 'spare the API server a read at each tick';

/** The rights that both `hpa` and `scale` need, beside those to scale. */
export function commonRights(target: Item, namespace: string): Right[] {
  return [
    ...rightsTo(['list'], { ...PODS, namespace }),
    ...rightsTo(['get'], target, `obey the annotation ${MODE_ANNOTATION}, and to join a pool`),
    ...rightsTo(['patch'], { ...PODS, namespace }, 'have the idlest pods go first'),
    ...eventRights(namespace),
    ...rightsTo(['watch'], { ...PODS, namespace }, TO_WATCH),
    ...rightsTo(['list', 'watch'], { ...target, name: undefined }, TO_WATCH),
  ];
}
