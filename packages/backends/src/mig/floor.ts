/** The part of an `Autoscaler` that prescale reads. */
export interface Autoscaler {
  readonly name: string;
  readonly description?: string;
  readonly autoscalingPolicy: { minNumReplicas?: number; maxNumReplicas: number; mode?: string };
}

/** An autoscaler's `minNumReplicas`, and the bounds that prescale keeps it in. */
export interface Floor {
  readonly present: number;
  /** The user's own minimum. */
  readonly original: number;
  readonly max: number;
}

// Autoscalers have no labels, so the record rides at the end of the description, and is written with the floor.
const RECORD = / ?\[prescale: original minimum (\d+), floor (\d+)\]/;

/** An autoscaler that is `OFF` leaves the size to others. */
export function isInCharge(autoscaler: Autoscaler | undefined): autoscaler is Autoscaler {
  return autoscaler !== undefined && autoscaler.autoscalingPolicy.mode !== 'OFF';
}

/** Whether it deletes instances, which it picks with no regard to their work. */
export function scalesIn({ autoscalingPolicy: { mode = 'ON' } }: Autoscaler): boolean {
  return mode === 'ON';
}

/** A minimum that is not the one recorded was set by the user, and is the new original. */
export function floorOf({ description = '', autoscalingPolicy }: Autoscaler): Floor {
  const { minNumReplicas: present = 0, maxNumReplicas: max } = autoscalingPolicy;
  const [, original, written] = RECORD.exec(description) ?? [];
  return { present, max, original: Number(written) === present ? Math.min(Number(original), present) : present };
}

/** The floor nearest to `wanted` within its bounds, and the patch that sets it, unless all is right as it is. */
export function planFloor(autoscaler: Autoscaler, wanted: number): { floor: number; patch?: object } {
  const { present, original, max } = floorOf(autoscaler);
  const floor = Math.min(max, Math.max(original, wanted));
  const before = autoscaler.description ?? '';
  const own = before.replace(RECORD, '');
  const record = `${own && ' '}[prescale: original minimum ${original}, floor ${floor}]`;
  const description = floor > original ? own + record : own;
  if (floor === present && description === before) return { floor };
  // The API asks for the maximum in every update.
  return { floor, patch: { description, autoscalingPolicy: { minNumReplicas: floor, maxNumReplicas: max } } };
}
