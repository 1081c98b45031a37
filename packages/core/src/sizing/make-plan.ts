import type { Frame } from '../frame/frame.js';
import type { Plan, PlanPoint } from '../frame/plan.js';
import { leadOnGrid, type Sizing } from '../options/sizing-options.js';
import { backlogNeed, isWhole, needAt } from './need.js';
import { roundUp } from './round-up.js';

/** The most that a demand may ask for, by name, where its signal is not trusted beyond that. */
export type Ceilings = Readonly<Record<string, number | undefined>>;

/** Sizes each demand at each time ahead, `extraMs` among them. The largest need wins, and backlogs add to arrivals. */
export function makePlan(frame: Frame, sizing: Sizing, ceilings: Ceilings, extraMs: readonly number[] = []): Plan {
  const leadMs = leadOnGrid(sizing, frame.intervalMs);
  const demands = Object.entries(frame.demands);
  const backlogs = demands.filter(([, { kind }]) => kind === 'backlog');
  const draining = backlogs.reduce((sum, [, demand]) => sum + backlogNeed(demand, sizing), 0);
  const outlooks = demands
    .filter(([, { kind }]) => kind !== 'backlog')
    .map(([name, demand]) => ({ name, demand, forecast: frame.forecasts[name], burst: frame.bursts[name] }));

  const pointAt = (aheadMs: number): PlanPoint => {
    let [order, keep] = [draining, draining];
    let reason = 'demand';
    let demand = backlogs[0]?.[0];
    for (const outlook of outlooks) {
      const need = needAt(aheadMs, outlook, sizing);
      const extra = outlook.demand.kind === 'arrivals' ? draining : 0;
      const ceiling = ceilings[outlook.name] ?? Infinity;
      const its = Math.min(need.order + extra, ceiling);
      keep = Math.max(keep, Math.min(need.keep + extra, ceiling));
      if (its <= order && demand !== undefined) continue;
      order = its;
      demand = outlook.name;
      reason = roundUp(need.order) > ceiling ? 'unresponsive-signal' : need.reason;
    }
    return { aheadMs, order: roundUp(order), keep: roundUp(keep), reason, demand };
  };

  return {
    points: timesAhead(frame, leadMs, extraMs).map(pointAt),
    leadMs,
    complete: demands.length > 0 && demands.every(([, demand]) => isWhole(demand)),
    burst: outlooks.some(({ burst }) => burst),
  };
}

/** Now, the lead, every horizon that was forecast, and the extra times. */
function timesAhead({ forecasts }: Frame, leadMs: number, extraMs: readonly number[]): number[] {
  const times = [0];
  const insert = (time: number): void => {
    let i = times.length;
    while (times[i - 1]! > time) i--;
    if (times[i - 1] !== time) times.splice(i, 0, time);
  };
  for (const name in forecasts) {
    for (const horizonMs of forecasts[name]!.horizonsMs) {
      if (horizonMs > times.at(-1)!) times.push(horizonMs);
      else if (horizonMs > 0) insert(horizonMs);
    }
  }
  insert(leadMs);
  for (const time of extraMs) insert(time);
  return times;
}
