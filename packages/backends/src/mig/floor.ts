import { SECOND_MS } from '@prescale/core';
import { findNote, withNotes } from './notes.js';

/** The part of an `Autoscaler` that prescale reads. */
export interface Autoscaler {
  readonly name: string;
  readonly description?: string;
  /** The size that its signals ask for, in any mode. */
  readonly recommendedSize?: number;
  readonly autoscalingPolicy: {
    minNumReplicas?: number;
    maxNumReplicas: number;
    mode?: string;
    coolDownPeriodSec?: number;
    stabilizationPeriodSec?: number;
  };
}

/** An autoscaler's `minNumReplicas`, and the bounds that prescale keeps it in. */
export interface Floor {
  readonly present: number;
  /** The user's own minimum. */
  readonly original: number;
  readonly max: number;
}

/** Who deletes the surplus. The autoscaler picks instances with no regard to their work. */
export type Deleter = 'autoscaler' | 'prescale';

const FLOOR_NOTE = 'original minimum (\\d+), floor (\\d+)';
const MODE_NOTE = 'original mode ON';

/** An autoscaler that is `OFF` leaves the size to others. */
export function isInCharge(autoscaler: Autoscaler | undefined): autoscaler is Autoscaler {
  return autoscaler !== undefined && autoscaler.autoscalingPolicy.mode !== 'OFF';
}

export function scalesIn({ autoscalingPolicy: { mode = 'ON' } }: Autoscaler): boolean {
  return mode === 'ON';
}

/** Whether it was prescale that stopped it from scaling in. */
export function isRestrained({ description, autoscalingPolicy }: Autoscaler): boolean {
  return autoscalingPolicy.mode === 'ONLY_SCALE_OUT' && findNote(description, MODE_NOTE) !== undefined;
}

/** A minimum that is not the one recorded was set by the user, and is the new original. */
export function floorOf({ description, autoscalingPolicy }: Autoscaler): Floor {
  const { minNumReplicas: present = 0, maxNumReplicas: max } = autoscalingPolicy;
  const [, original, written] = findNote(description, FLOOR_NOTE) ?? [];
  return { present, max, original: Number(written) === present ? Math.min(Number(original), present) : present };
}

/** The size that the autoscaler would scale in to. */
export function sizeWantedBy(autoscaler: Autoscaler): number {
  const { present, max } = floorOf(autoscaler);
  return Math.min(max, Math.max(present, autoscaler.recommendedSize ?? 0));
}

/** The patch that sets this floor, unless all is right as it is. */
export function patchFor(autoscaler: Autoscaler, floor: number, deleter: Deleter): object | undefined {
  const { present, original, max } = floorOf(autoscaler);
  const restrains = deleter === 'prescale';
  const description = withNotes(autoscaler.description, [
    ...(floor > original ? [`original minimum ${original}, floor ${floor}`] : []),
    ...(restrains ? [MODE_NOTE] : []),
  ]);
  const mode = restrains === isRestrained(autoscaler) ? undefined : restrains ? 'ONLY_SCALE_OUT' : 'ON';
  if (floor === present && description === (autoscaler.description ?? '') && !mode) return undefined;
  // The API asks for the maximum in every update.
  return { description, autoscalingPolicy: { minNumReplicas: floor, maxNumReplicas: max, mode } };
}

/** With busy hosts, the autoscaler only scales out, and prescale deletes the surplus in its stead. */
export function deleterOf(autoscaler: Autoscaler, knowsBusyHosts: boolean): Deleter {
  return isRestrained(autoscaler) || (knowsBusyHosts && scalesIn(autoscaler)) ? 'prescale' : 'autoscaler';
}

/** For how long its recommendation may still hold a floor that has been lowered. */
export function memoryMsOf({
  autoscalingPolicy: { stabilizationPeriodSec = 600, coolDownPeriodSec = 60 },
}: Autoscaler): number {
  return Math.max(stabilizationPeriodSec, coolDownPeriodSec) * SECOND_MS;
}
