import type { Notice } from '../contracts/context.js';
import type { Calendar } from './calendar.js';

/** The names of the events that are under way. */
export function namesAt(calendar: Calendar, time: number): string[] {
  return [...new Set(calendar.at(time).events.map(({ name }) => name))];
}

/** Says which events have ended and started between two ticks. */
export function announceEvents(before: readonly string[], now: readonly string[]): Notice[] {
  const ended = before.filter((event) => !now.includes(event));
  const started = now.filter((event) => !before.includes(event));
  return [...ended.map(hasEnded), ...started.map(hasStarted)];
}

function hasEnded(event: string): Notice {
  return { level: 'info', code: 'event-ended', message: `Event ${event} has ended`, data: { event } };
}

function hasStarted(event: string): Notice {
  return { level: 'info', code: 'event-started', message: `Event ${event} has started`, data: { event } };
}
