import type { FleetSetup } from '@prescale/core/simulate';

/** The demand at each step in replicas at full capacity, NaN in a gap. */
export function needsOf({ trace: { values }, capacityPerReplica }: FleetSetup): Float64Array {
  return new Float64Array(values).map((value) => value / capacityPerReplica);
}

/** The lead, in whole steps. */
export const leadOf = ({ leadMs, trace }: FleetSetup): number => Math.max(1, Math.ceil(leadMs / trace.stepMs));

/** The whole steps in a span of time, and at least one. */
export const stepsIn = (ms: number, { trace }: FleetSetup): number => Math.max(1, Math.floor(ms / trace.stepMs));

/** No fleet is larger, and an `Int32Array` would wrap a count that was. */
const MOST = 2 ** 30;

/** Rounds up to a count, but not for a rounding error. */
export const roundUp = (replicas: number): number => Math.min(MOST, Math.ceil(replicas - 1e-9)) | 0;

/** A share of a replica's capacity in the demand's own unit, as a person would write it. */
export const perReplica = (share: number, { capacityPerReplica }: FleetSetup): number =>
  Number((share * capacityPerReplica).toPrecision(4));
