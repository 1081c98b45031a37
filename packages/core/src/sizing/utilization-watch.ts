import type { Notice } from '../contracts/context.js';
import type { Frame } from '../frame/frame.js';
import type { Sizing } from '../options/sizing-options.js';
import { isWhole } from './band.js';
import { type CapWatch, isCapped, watchCap } from './cap-watch.js';
import type { Ceilings } from './make-plan.js';
import { RESPONSIVE, type ResponseWatch, watchResponse } from './response-watch.js';
import { capped, saturated, unresponsive } from './signal-notices.js';

/** What is known of each demand that is a utilisation, by name. */
export interface UtilizationWatches {
  responses: Record<string, ResponseWatch>;
  caps?: Record<string, CapWatch>;
}

/** Finds how far each utilisation can be trusted. It goes by the real fleet, in shadow mode too. */
export function watchUtilizations(
  state: UtilizationWatches,
  { demands, capacity }: Frame,
  sizing: Sizing,
  watchedMs: number,
): UtilizationWatches & { ceilings: Ceilings; notices: Notice[] } {
  const responses: Record<string, ResponseWatch> = {};
  const ceilings: Record<string, number | undefined> = {};
  const caps: Record<string, CapWatch> = {};
  const notices: Notice[] = [];

  for (const [name, demand] of Object.entries(demands)) {
    const { kind, value, capacityPerReplica } = demand;
    if (kind !== 'utilization') continue;
    const before = state.responses[name] ?? RESPONSIVE;
    const utilization = (isWhole(demand) ? value! : NaN) / capacityPerReplica / (capacity?.ready ?? NaN);
    const watch = Number.isFinite(utilization)
      ? watchResponse(before, utilization, capacity!, sizing.targetUtilization, watchedMs)
      : before;
    responses[name] = watch;
    ceilings[name] = watch.ceiling;
    if (watch.unresponsive && !before.unresponsive) notices.push(unresponsive(name, utilization));
    if (watch.saturated && !before.saturated) notices.push(saturated(name));

    const [perReplica, target] = [utilization * capacityPerReplica, sizing.targetUtilization * capacityPerReplica];
    caps[name] = watchCap(state.caps?.[name], Number.isFinite(perReplica) ? perReplica : 0, target, watchedMs);
    if (isCapped(caps[name]) && !isCapped(state.caps?.[name])) notices.push(capped(name, perReplica, target));
  }
  return { responses, caps, ceilings, notices };
}
