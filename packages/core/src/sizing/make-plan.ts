import type { Plan, PlanPoint } from '../frame/plan.js';
import type { Settings } from '../frame/settings.js';
import type { Sizing } from '../options/sizing-options.js';
import { above, needFor } from './need.js';
import type { Outlook } from './outlook.js';
import { roundUp } from './round-up.js';

/** The most that a demand may ask for, by name, where its signal is not trusted beyond that. */
export type Ceilings = Readonly<Record<string, number | undefined>>;

/** Sizes each demand at each time ahead. The largest need wins, and backlogs add to arrivals. */
export function makePlan(outlook: Outlook, settings: Settings, { stated }: Sizing, ceilings: Ceilings = {}): Plan {
  const { leadMs, timesMs, demands, draining, complete, burst } = outlook;

  /** Of a forecast, no more than `most` is ordered. */
  function pointAt(i: number, most: number): PlanPoint {
    let [order, keep, surprise] = [draining, draining, 0];
    let reason = 'demand';
    let demand = outlook.backlog;
    for (const { name, kind, bands } of demands) {
      const band = bands[i]!;
      // Utilisation hides what goes unserved, so a goal has nothing to say of it.
      const its = kind === 'utilization' ? stated : settings;
      const need = needFor(band, its);
      const extra = kind === 'arrivals' ? draining : 0;
      const ceiling = ceilings[name] ?? Infinity;
      const forecast = Math.min(need.order, most - extra);
      const wanted = Math.max(forecast, need.followed);
      const ordered = Math.min(wanted + extra, ceiling);
      keep = Math.max(keep, Math.min(need.keep + extra, ceiling));
      if (ordered <= order && demand !== undefined) continue;
      [order, demand] = [ordered, name];
      surprise = band.drift && (above(band, band.drift) - band.median) / (its.targetUtilization ?? 1);
      const isFollowed = band.followedAs && (wanted > forecast || wanted === 0);
      reason = roundUp(wanted) > ceiling ? 'unresponsive-signal' : isFollowed ? band.followedAs : 'forecast';
    }
    const point = { aheadMs: timesMs[i]!, order: roundUp(order), keep: roundUp(keep), reason, demand };
    return surprise > 0 ? { ...point, surprise } : point;
  }

  // A replica ordered for a forecast that falls before the lead would come too late, so that part only keeps.
  const atLead = pointAt(timesMs.indexOf(leadMs), Infinity);
  const points = timesMs.map((ms, i) => (ms === leadMs ? atLead : pointAt(i, ms < leadMs ? atLead.order : Infinity)));
  return { points, leadMs, complete, burst };
}
