import type { Hpa } from '../objects/hpas.js';
import { HOLD_ANNOTATION, type HoldChange } from './hold.js';

/** An HPA's `minReplicas`, and what prescale knows about it. */
export interface Floor {
  readonly present: number;
  /** The user's own minimum. */
  readonly original: number;
  readonly max: number;
  /**
   * - `none`: the floor is the user's, and the HPA bears no trace of prescale.
   * - `intact`: prescale raised the floor.
   * - `reverted`: someone has put the original back since.
   * - `overruled`: someone has set another minimum since.
   * - `damaged`: the original is lost.
   */
  readonly record: 'none' | 'intact' | 'reverted' | 'overruled' | 'damaged';
  /** The floor that a revert undid, or that a manifest with a new minimum did. */
  readonly reverted?: number;
}

/** The HPA's own minimum, kept for as long as the floor is above it. */
export const ORIGINAL_ANNOTATION = 'prescale/original-min-replicas';
/** The floor last written, which tells someone else's edit from prescale's own. */
export const FLOOR_ANNOTATION = 'prescale/floor';

/** Whenever the original is in doubt it is the present floor, so that doubt never lowers capacity. */
export function floorOf({ metadata: { annotations = {} }, spec }: Hpa): Floor {
  const present = spec.minReplicas ?? 1;
  const untouched = { present, original: present, max: spec.maxReplicas };
  if (!(ORIGINAL_ANNOTATION in annotations || FLOOR_ANNOTATION in annotations)) return { ...untouched, record: 'none' };

  const original = parseCount(annotations[ORIGINAL_ANNOTATION]);
  const written = parseCount(annotations[FLOOR_ANNOTATION]) ?? present;
  if (written > present && present === original) return { ...untouched, record: 'reverted', reverted: written };
  if (written > present && HOLD_ANNOTATION in annotations)
    return { ...untouched, record: 'overruled', reverted: written };
  if (written !== present) return { ...untouched, record: 'overruled' };
  if (original === undefined || original > present) return { ...untouched, record: 'damaged' };
  return { ...untouched, original, record: 'intact' };
}

/** The floor that the pods have followed, also if it has just been undone. */
export const lastFloor = ({ present, reverted }: Floor): number => reverted ?? present;

/** Where the floor goes next on its way to `wanted`: up at once, and down by `mostDown` at most. */
export function nextFloor({ present, original, max }: Floor, wanted: number, mostDown: number): number {
  return Math.min(max, Math.max(wanted, original, present - mostDown));
}

/** An HPA is off while its target is at 0 and its minimum is not. Where its own minimum is 0, our floor did that. */
export function isStranded({ present, original }: Floor, replicas: number): boolean {
  return replicas === 0 && original === 0 && present > 0;
}

/** The compare-and-swap that sets the floor, its record and its hold together, or `undefined` if all are right. */
export function floorPatch(hpa: Hpa, minReplicas: number, hold?: HoldChange): object | undefined {
  const { present, original, record } = floorOf(hpa);
  const isRaised = minReplicas > original;
  if (minReplicas === present && record === (isRaised ? 'intact' : 'none') && !hold) return undefined;
  const annotations = {
    [ORIGINAL_ANNOTATION]: isRaised ? `${original}` : null,
    [FLOOR_ANNOTATION]: isRaised ? `${minReplicas}` : null,
    [HOLD_ANNOTATION]: hold?.annotation,
  };
  return {
    metadata: { resourceVersion: hpa.metadata.resourceVersion, annotations },
    spec: { minReplicas, behavior: hold?.behavior },
  };
}

function parseCount(text = ''): number | undefined {
  return /^\d+$/.test(text) ? Number(text) : undefined;
}
