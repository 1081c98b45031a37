import type { Hpa } from '../objects/hpas.js';
import { isApplied, isUs, ownersOf } from './appliers.js';
import { FLOOR_ANNOTATION, floorOf, ORIGINAL_ANNOTATION } from './floor.js';

/** Remembers the annotations of a raised floor, for when another writer replaces the whole HPA. */
export interface FloorMemory {
  /** Takes every HPA that is read or written, and gives it with the annotations that it has lost. */
  recall(hpa: Hpa): Hpa;
  /** For just before prescale removes them itself, as the answer to that may be lost. */
  forget(): void;
}

export function rememberFloor(): FloorMemory {
  let kept: { original: number; floor: number } | undefined;
  return {
    recall(hpa) {
      const { record, present, original, reverted } = floorOf(hpa);
      if (record !== 'none') {
        kept = record === 'intact' || reverted ? { original, floor: reverted ?? present } : undefined;
        return hpa;
      }
      // Another copy of prescale has had the workload meanwhile, and brought the floor down.
      if (present !== kept?.floor && isMinimumOurs(hpa)) kept = undefined;
      if (!kept) return hpa;
      const annotations = {
        ...hpa.metadata.annotations,
        [FLOOR_ANNOTATION]: `${kept.floor}`,
        // Removing them under a standing floor is also how a user adopts it, so the original is in doubt.
        ...(present !== kept.floor && { [ORIGINAL_ANNOTATION]: `${kept.original}` }),
      };
      return { ...hpa, metadata: { ...hpa.metadata, annotations } };
    },
    forget: () => (kept = undefined),
  };
}

// Where the HPA is applied, prescale leaves the field with no owner.
function isMinimumOurs(hpa: Hpa): boolean {
  const owners = ownersOf(hpa, 'minReplicas');
  return owners.some(isUs) || (owners.length === 0 && isApplied(hpa));
}
