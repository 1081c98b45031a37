import type { Frame } from '../frame/frame.js';
import { atLeast, type Plan } from '../frame/plan.js';
import type { KnownEvent } from '../options/event-options.js';
import { leadOnGrid, type Sizing } from '../options/sizing-options.js';
import { DAY_MS, MINUTE_MS } from '../time/duration.js';
import type { Calendar } from './calendar.js';

/** A timer that fires a little late must not have every event ordered a whole tick early. */
const JITTER_MS = 250;
/** Bounds the work of a tick, whatever the count and the rate. */
const LONGEST_RAMP_MS = 28 * DAY_MS;

/** An event's `minReplicas`, from one time ahead up to another. */
export interface Floor {
  readonly event: KnownEvent;
  /** The last tick that is not after its start. */
  readonly fromMs: number;
  readonly toMs: number;
}

/** The floors that are in force, or near enough that the rate limit could make them late. */
export function floorsAhead(calendar: Calendar, { now, intervalMs }: Frame, sizing: Sizing): Floor[] {
  const reachMs = ({ minReplicas }: KnownEvent): number => {
    const rampMs = (Math.min(minReplicas, sizing.maxReplicas) / sizing.scaleUpPerMinute) * MINUTE_MS;
    return Math.max(leadOnGrid(sizing, intervalMs), sizing.reachMs) + Math.min(rampMs, LONGEST_RAMP_MS);
  };
  const furthestMs = calendar.events.reduce((most, event) => Math.max(most, reachMs(event)), 0);
  return calendar.between(now, now + furthestMs + intervalMs).flatMap(({ from, to, events }) => {
    const fromMs = Math.max(0, Math.floor((from - now + JITTER_MS) / intervalMs) * intervalMs);
    return events
      .filter((event) => event.minReplicas > 0 && fromMs <= reachMs(event))
      .map((event) => ({ event, fromMs, toMs: Math.max(to - now, fromMs + 1) }));
  });
}

/** Raises a plan, which has a point at the start of each floor, to those floors. */
export function withFloors(plan: Plan, floors: readonly Floor[]): Plan {
  return floors.reduce((raised, { event, fromMs, toMs }) => {
    // Points before the lead only keep replicas, so a floor that is already nearer is ordered, late, from the lead.
    const applies = (aheadMs: number): boolean => aheadMs >= fromMs && (aheadMs < toMs || aheadMs === plan.leadMs);
    return atLeast(raised, (aheadMs) => (applies(aheadMs) ? event.minReplicas : 0), reasonFor(event));
  }, plan);
}

/** Names the event wherever a point was set by a forecast that the event raised. */
export function creditMultipliers(plan: Plan, calendar: Calendar, { now, intervalMs }: Frame): Plan {
  const points = plan.points.map((point) => {
    if (point.reason !== 'forecast') return point;
    const time = now + point.aheadMs;
    const period = calendar.between(time, time + intervalMs - JITTER_MS).find(({ multiplier }) => multiplier > 1);
    const event = period?.events.find(({ multiplier }) => multiplier > 1);
    return event ? { ...point, reason: reasonFor(event) } : point;
  });
  return { ...plan, points };
}

const reasonFor = ({ name }: KnownEvent): string => `event:${name}`;
