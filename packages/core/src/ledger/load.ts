import type { Demand, Frame } from '../frame/frame.js';
import { backlogNeed } from '../sizing/outlook.js';

/**
 * The replicas that all of the demand would fill, or NaN if any of it is unknown. `valueOf` gives each demand in its own
 * unit. A backlog is never forecast, so it counts as it is.
 */
export function loadOf(frame: Frame, valueOf: (demand: Demand, name: string) => number | undefined): number {
  let [most, draining] = [0, 0];
  for (const name in frame.demands) {
    const demand = frame.demands[name]!;
    if (demand.capacityPerReplica === Infinity) return NaN;
    if (demand.kind === 'backlog') draining += demand.value === undefined ? NaN : backlogNeed(demand, frame.plan);
    else most = Math.max(most, (valueOf(demand, name) ?? NaN) / demand.capacityPerReplica);
  }
  return most + draining;
}

/** The same, of what was seen at this tick. A part of the demand is not the demand. */
export const presentLoad = (frame: Frame): number =>
  loadOf(frame, ({ value, offered = value, doubt }) => (doubt?.kind === 'partial' ? undefined : offered));
