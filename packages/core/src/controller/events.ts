import { defer, filter, map, type MonoTypeOperatorFunction } from 'rxjs';
import type { LoopEvent } from '../contracts/context.js';
import { MINUTE_MS } from '../time/duration.js';

/** An event, with whose it is. One of the controller's own has neither name. */
export interface ControllerEvent extends LoopEvent {
  /** The name of the workload that it is about. */
  workload?: string;
  /** The name of the pool that it is about. */
  pool?: string;
}

const AT_ONCE = 3;
const THEN_EVERY_MS = 10 * MINUTE_MS;
/** Each of these is a change in the world, and none repeats another. */
const ALWAYS_NEWS = ['scaled', 'mode-changed'];

type Quota = { left: number; time: number; withheld: number };

/**
 * Thins out events that repeat, as a failure does on every tick. Of each loop's events of one kind and cause, three
 * pass, and then one in ten minutes, whose `data.repeats` counts those left out. Changes of count and mode all pass.
 */
export function withoutRepeats<Event extends ControllerEvent>(): MonoTypeOperatorFunction<Event> {
  return (events) =>
    defer(() => {
      const quotas = new Map<string, Quota>();
      return events.pipe(
        map((event) => (ALWAYS_NEWS.includes(event.code) ? event : ration(event, quotas))),
        filter((event) => event !== undefined),
      );
    });
}

function ration<Event extends ControllerEvent>(event: Event, quotas: Map<string, Quota>): Event | undefined {
  const { workload, pool, code, data = {}, time } = event;
  const key = JSON.stringify([workload, pool, code, data.error, data.source, data.demand, data.node, data.group]);
  const before = quotas.get(key) ?? { left: AT_ONCE, time, withheld: 0 };
  const left = Math.min(AT_ONCE, before.left + Math.abs(time - before.time) / THEN_EVERY_MS);
  const passes = left >= 1 - 1e-9;
  quotas.set(key, passes ? { left: left - 1, time, withheld: 0 } : { left, time, withheld: before.withheld + 1 });
  if (!passes) return undefined;
  return before.withheld === 0 ? event : { ...event, data: { ...data, repeats: before.withheld } };
}
