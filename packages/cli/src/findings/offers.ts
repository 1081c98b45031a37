import type { HpaSpec } from '@prescale/core/simulate';
import type { Contender } from '../compare/compare.js';
import { replicasFor } from '../compare/curve.js';
import type { ScalerSettings } from '../compare/scaler.js';
import { laterCurve } from './advise.js';

/** What can be had without any new software. A saving is claimed only over the best of these. */
export const AT_HAND = ['hpa', 'tuned-hpa', 'fixed'];
const NO_RIVALS = ['floor', 'prescale', 'oracle'];

/** A contender at one level of service on the later part, with the nearest of its settings that serves as well. */
export interface Offer {
  readonly id: string;
  readonly name: string;
  readonly replicas: number;
  readonly settings: ScalerSettings;
}

/** What each of our rivals asks for leaving no more than `unserved`, cheapest first. */
export function offersAt(contenders: readonly Contender[], unserved: number): Offer[] {
  const offers = contenders
    .filter(({ id }) => !NO_RIVALS.includes(id))
    .flatMap(({ id, name, trials }) => {
      const curve = laterCurve(trials);
      const replicas = replicasFor(
        curve.map(({ later }) => later),
        unserved,
      );
      return replicas === undefined
        ? []
        : [{ id, name, replicas, settings: curve.find(({ later }) => later.unserved <= unserved)!.settings }];
    });
  return offers.sort((a, b) => a.replicas - b.replicas);
}

/** The offer at hand that serves best. */
export function nearestAtHand(contenders: readonly Contender[]): Offer {
  const atHand = contenders.filter(({ id }) => AT_HAND.includes(id));
  return offersAt(
    atHand,
    Math.min(...atHand.map(({ trials }) => laterCurve(trials).at(-1)?.later.unserved ?? Infinity)),
  )[0]!;
}

/** An offer at hand, as the user's HPA once it has been changed to that. */
export function specOf({ settings }: Offer, hpa: HpaSpec, capacityPerReplica: number): HpaSpec {
  const { replicas, targetUtilization, averageValue, stabilizationWindowSeconds, minReplicas } = settings as Readonly<
    Record<string, number | undefined>
  >;
  if (replicas !== undefined) return { ...hpa, minReplicas: replicas, maxReplicas: replicas };
  if (targetUtilization !== undefined) return { ...hpa, averageValue: targetUtilization * capacityPerReplica };
  return { ...hpa, averageValue: averageValue!, minReplicas, behavior: { scaleDown: { stabilizationWindowSeconds } } };
}
