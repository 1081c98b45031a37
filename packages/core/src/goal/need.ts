import type { Demand, Frame } from '../frame/frame.js';

/** A utilisation ends at 100% and a backlog is served late, so only the other kinds show what goes unserved. */
export const showsMisses = ({ kind }: Pick<Demand, 'kind'>): boolean => kind === 'arrivals' || kind === 'concurrency';

export const NEEDS_VISIBLE_DEMAND =
  'needs a demand of the kind arrivals or concurrency, as a utilisation or a backlog does not show what goes unserved';

/** The replicas that would serve all of the present demand, or nothing if part of it is missing. */
export function presentNeed({ demands }: Pick<Frame, 'demands'>): number | undefined {
  const needs = Object.values(demands)
    .filter(showsMisses)
    .map(({ value = NaN, capacityPerReplica }) => value / capacityPerReplica);
  const need = Math.max(...needs);
  return need >= 0 ? need : undefined;
}
