import { type Context, MINUTE_MS } from '@prescale/core';
import { standingWarning } from '../../shared/standing-warning.js';
import type { Hpa } from '../objects/hpas.js';
import { floorOf, ORIGINAL_ANNOTATION } from './floor.js';
import { isHeld } from './hold.js';

export interface HpaWarnings {
  ofHpa(hpa: Hpa, context: Context): void;
  ofTarget(hpa: Hpa, replicas: number, context: Context): void;
}

// Longer than the longest wait for a restore.
const LONGEST_HOLD_MS = 5 * MINUTE_MS;

/** Tells the operator, once each, of the things that keep a floor from working as it should. */
export function hpaWarnings(namespace: string): HpaWarnings {
  const warnOverruled = standingWarning('hpa-minimum-changed');
  const warnReverted = standingWarning('hpa-floor-reverted');
  const warnDamaged = standingWarning('hpa-annotation-damaged');
  const warnOwned = standingWarning('hpa-has-owner');
  const warnDisabled = standingWarning('hpa-disabled');
  const warnHeld = standingWarning('hpa-scale-down-held');
  let heldSince: number | undefined;
  const nameOf = ({ metadata }: Hpa) => `HPA ${namespace}/${metadata.name}`;

  return {
    ofHpa(hpa, context) {
      const { present, record, reverted } = floorOf(hpa);
      const remedy = isHeld(hpa)
        ? 'No pod is lost meanwhile'
        : 'If it is Argo CD, list /spec/minReplicas in ignoreDifferences, with RespectIgnoreDifferences=true';
      const undone = `Another writer put minReplicas of ${nameOf(hpa)} back from ${reverted} to ${present}. ${remedy}`;
      warnReverted(record === 'reverted' ? undone : undefined, context);

      const overruled = `Someone set minReplicas of ${nameOf(hpa)} to ${present}, which now counts as the original`;
      warnOverruled(record === 'overruled' ? overruled : undefined, context);

      const damaged =
        `${nameOf(hpa)} has no valid ${ORIGINAL_ANNOTATION}, so its floor of ${present} counts as the original. ` +
        'Set minReplicas to the minimum that you want';
      warnDamaged(record === 'damaged' ? damaged : undefined, context);

      const owner = hpa.metadata.ownerReferences?.find(({ controller }) => controller);
      warnOwned(owner && `${nameOf(hpa)} is managed by ${owner.kind} ${owner.name}, which may undo its floor`, context);
    },

    ofTarget(hpa, replicas, context) {
      const disabled = `The target of ${nameOf(hpa)} has 0 replicas, which turns the HPA and its floor off`;
      warnDisabled(replicas === 0 && floorOf(hpa).original > 0 ? disabled : undefined, context);

      heldSince = isHeld(hpa) && replicas > floorOf(hpa).present ? (heldSince ?? context.now) : undefined;
      const held = `${nameOf(hpa)} is above its floor, and cannot scale down until prescale's mode is active or off`;
      warnHeld(context.now - (heldSince ?? Infinity) >= LONGEST_HOLD_MS ? held : undefined, context);
    },
  };
}
