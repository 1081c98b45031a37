import type { Calendar } from '../calendar/calendar.js';
import type { Demand, Frame } from '../frame/frame.js';
import type { Strain } from '../frame/learned-capacity.js';
import type { Sizing } from '../options/sizing-options.js';
import { type Outlook, outlookOf } from '../sizing/outlook.js';

/** One tick, as a ladder plays it. */
export interface Round {
  readonly outlook: Outlook;
  /** The demand, in replicas at 100%. */
  readonly need: number;
  /** The replicas that an event has there whatever the settings. Default 0. */
  readonly given?: number;
  /** The share of a shortage that goes unserved. Default 1. */
  readonly atStake?: number;
  /** Under an objective: how misses follow from the load. Default: what is above the capacity misses. */
  readonly strain?: Strain;
}

/** A utilisation ends at 100% and a backlog is served late, so only the other kinds show what goes unserved. */
export const showsMisses = ({ kind }: Pick<Demand, 'kind'>): boolean => kind === 'arrivals' || kind === 'concurrency';

export const NEEDS_VISIBLE_DEMAND =
  'needs a demand of the kind arrivals or concurrency, as a utilisation or a backlog does not show what goes unserved';

/** The replicas that would serve the present demand as far as it is known, or nothing if none of it is. */
export function presentNeed({ demands }: Pick<Frame, 'demands'>): number | undefined {
  const demand = busiest(demands);
  return demand && needOf(demand);
}

/** The same, for a record. A surge may be a fault, of any size, which must not outweigh the real demand for weeks. */
export function plausibleNeed(frame: Pick<Frame, 'demands'>, maxReplicas: number): number | undefined {
  const need = presentNeed(frame);
  return need && Object.values(frame.demands).some(({ doubt }) => doubt) ? Math.min(need, 2 * maxReplicas) : need;
}

const needOf = ({ value, offered = value!, capacityPerReplica }: Demand): number => offered / capacityPerReplica;

/** Of the demands that show their misses, the one that needs the most. */
export function busiest(demands: Frame['demands']): Demand | undefined {
  const known = Object.values(demands).filter((one) => showsMisses(one) && isSized(one));
  return known.length > 0 ? known.reduce((most, one) => (needOf(one) > needOf(most) ? one : most)) : undefined;
}

const isSized = ({ value, capacityPerReplica }: Demand): boolean =>
  value !== undefined && capacityPerReplica < Infinity;

/** Nothing while any demand is missing or in doubt: only what is believed is learned. */
export function roundOf(frame: Frame, sizing: Sizing, calendar: Calendar | undefined): Round | undefined {
  if (Object.values(frame.demands).some((demand) => !isSized(demand) || demand.doubt)) return undefined;
  const given = Math.max(0, ...(calendar?.at(frame.now).events ?? []).map(({ minReplicas }) => minReplicas));
  return {
    outlook: outlookOf(frame, sizing),
    need: presentNeed(frame) ?? 0,
    given,
    strain: busiest(frame.demands)?.strain,
  };
}
