import { isApplied, isUs, ownersOf } from './appliers.js';
import type { WholeHpa } from './metrics.js';

// An apply puts `minReplicas` back, and at its next sync the HPA drops every pod above that, whatever its stabilisation
// window. No restore is sure to come first. So while the floor is what keeps the pods, and the HPA could not scale down
// anyway, its scaling down is switched off. That is the hold: an apply leaves it, as the manifest does not name it.

/** While scaling down is held: the `selectPolicy` that the hold replaced, or `none` for an HPA that had no `behavior`. */
export const HOLD_ANNOTATION = 'prescale/original-scale-down';

/** What to merge into an HPA's patch. */
export interface HoldChange {
  readonly annotation: string | null;
  readonly behavior?: object | null;
}

type Behavior = WholeHpa['spec']['behavior'];

const POLICY = ['behavior', 'scaleDown', 'selectPolicy'];

const policyOf = ({ spec }: WholeHpa) => spec.behavior?.scaleDown?.selectPolicy;
const recordOf = ({ metadata }: WholeHpa) => metadata.annotations?.[HOLD_ANNOTATION];
const isInManifest = (hpa: WholeHpa) => ownersOf(hpa, ...POLICY).some(({ operation }) => operation === 'Apply');
const selecting = (selectPolicy: 'Max' | 'Min' | 'Disabled') => ({ scaleDown: { selectPolicy } });
const originalPolicy = (hpa: WholeHpa) => (recordOf(hpa) === 'Min' ? 'Min' : 'Max');
/** Whether all of its `behavior` is the hold and the defaults that came with it. */
const hadNoBehavior = (hpa: WholeHpa) => recordOf(hpa) === 'none' && ownersOf(hpa, 'behavior').every(isUs);

export function isHeld(hpa: WholeHpa): boolean {
  return recordOf(hpa) !== undefined && policyOf(hpa) === 'Disabled' && !isInManifest(hpa);
}

/** Whether something applies the HPA, and would leave a hold in place. */
export function mayHold(hpa: WholeHpa): boolean {
  return isApplied(hpa) && !isInManifest(hpa) && (isHeld(hpa) || policyOf(hpa) !== 'Disabled');
}

/** Sets or lifts the hold, or is `undefined` if it is right as it is. */
export function holdChange(hpa: WholeHpa, isWanted: boolean): HoldChange | undefined {
  if (isWanted && mayHold(hpa)) {
    return isHeld(hpa) ? undefined : { annotation: policyOf(hpa) ?? 'none', behavior: selecting('Disabled') };
  }
  if (!isHeld(hpa)) return recordOf(hpa) === undefined ? undefined : { annotation: null };
  return { annotation: null, behavior: hadNoBehavior(hpa) ? null : selecting(originalPolicy(hpa)) };
}

/** As its owner set it. */
export function ownBehavior(hpa: WholeHpa): Behavior {
  const { behavior } = hpa.spec;
  if (!isHeld(hpa)) return behavior;
  if (hadNoBehavior(hpa)) return undefined;
  return { ...behavior, scaleDown: { ...behavior?.scaleDown, selectPolicy: originalPolicy(hpa) } };
}
