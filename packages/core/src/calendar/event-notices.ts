import type { Notice } from '../contracts/context.js';
import type { Calendar } from './calendar.js';

/** The names of the events that are under way. */
export function namesAt(calendar: Calendar, time: number): string[] {
  return [...new Set(calendar.at(time).events.map(({ name }) => name))];
}

/** Says which events have ended and started between two ticks. */
export function announceEvents(before: readonly string[], now: readonly string[]): Notice[] {
  const announce = (verb: 'ended' | 'started', names: readonly string[], others: readonly string[]): Notice[] =>
    names
      .filter((event) => !others.includes(event))
      .map((event) => ({
        level: 'info',
        code: `event-${verb}`,
        message: `Event ${event} has ${verb}`,
        data: { event },
      }));
  return [...announce('ended', before, now), ...announce('started', now, before)];
}
