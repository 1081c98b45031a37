import { type Context, MINUTE_MS, type Mode } from '@prescale/core';
import { standingWarning } from '../../shared/standing-warning.js';
import type { Api, Item } from '../client/api.js';
import { isUnserved } from '../client/unserved.js';
import type { ScaleTargetRef } from '../objects/scale-target.js';
import type { Metadata } from '../objects/types.js';
import { MODE_ANNOTATION, modeReader } from './mode.js';
import { countsGroups } from './serving-kinds.js';

/** What a target says of itself that its `/scale` leaves out. */
export interface TargetObject {
  readonly mode?: Mode;
  /** Whether it was prescale, in any of its copies, that last set the replicas. */
  readonly isOurs: boolean;
  /** Where a replica is a group of pods: those groups whose pods are all ready. */
  readonly readyGroups?: number;
}

interface Served {
  readonly metadata?: Metadata;
  readonly status?: { readonly readyReplicas?: number };
}

// Each refusal is a line in the cluster's audit log.
const ASK_AGAIN_MS = 5 * MINUTE_MS;

/**
 * Reads a target, where that is allowed. If not, the mode last read stands, so that a right which lapses for a moment
 * ends no pause. A passing fault rejects, as the target may have been paused meanwhile.
 */
export function objectReader(
  api: Api,
): (item: Item, target: ScaleTargetRef, context: Context) => Promise<TargetObject> {
  const modeOf = modeReader();
  const warnUnread = standingWarning('mode-annotation-unread');
  let last: { mode?: Mode } | undefined;
  let refusedAt = -Infinity;

  return async (item, target, context) => {
    // A target that could once be read is asked every time, as its owners count on the annotation.
    if (!last && Math.abs(context.now - refusedAt) < ASK_AGAIN_MS) return { isOurs: false };
    const what = `${target.kind} ${item.namespace}/${item.name}`;
    try {
      const hasGroups = countsGroups(target);
      const { metadata, status } = await api.get<Served>({ ...item, onlyMetadata: !hasGroups }, context);
      warnUnread(undefined, context);
      last = { mode: modeOf(metadata, what, context) };
      const isOurs = metadata?.managedFields?.some((one) => one.manager === 'prescale' && one.subresource === 'scale');
      return { ...last, isOurs: isOurs ?? false, ...(hasGroups && { readyGroups: status?.readyReplicas ?? 0 }) };
    } catch (error) {
      if (!isUnserved(error)) throw error;
      refusedAt = context.now;
      const effect = last?.mode ? `its last value, ${last.mode}, stands` : 'it has no effect';
      warnUnread(`${MODE_ANNOTATION} cannot be read on ${what}, so ${effect}. ${error.message}`, context);
      return { ...last, isOurs: false };
    }
  };
}
