import { type Cron, parseCron } from './cron.js';
import type { OptionPath } from '../errors.js';
import { type Duration, parseDuration } from '../time/duration.js';
import { isoTimeOrNaN } from '../time/iso-time.js';
import { optionError } from './check-options.js';
import { durationSchema, MOST_REPLICAS, type Schema } from './schema.js';

/**
 * A launch, a holiday or the like: when it happens, and at least one of `minReplicas`, `multiplier` and `ignore`.
 *
 * Where events overlap, the highest floor counts, multipliers multiply, and one `ignore` is enough. Overlapping
 * occurrences of one cron count once. In a pipeline of your own, give the events to `observe`, `predict` and `size`.
 *
 * The model sees demand divided by the multiplier, and no side signals. A multiplier leaves a backlog alone, and is
 * looked for up to three hours past the lead: where the rate limit needs longer, add `minReplicas`, which looks 28 days
 * ahead.
 */
export interface CalendarEvent {
  /** What decisions and logs call it. */
  name: string;
  /** When a one-off begins, in ISO 8601. With no offset it is in `timezone`. A date alone is midnight. */
  start?: string;
  /**
   * When a recurring event begins: five fields, in `timezone`, such as `0 9 * * mon-fri`.
   *
   * Each field is a list of `*`, values and ranges, with `/step` if need be. Sunday is `sun`, 0 or 7. If neither day
   * field starts with `*`, a date need only match one. An event at 02:30 begins at 03:30 when the clock skips that
   * hour, and once when it repeats it, unless the cron fires in every hour.
   */
  cron?: string;
  /** How long it lasts, in elapsed time. */
  duration?: Duration;
  /** When a one-off is over, in place of `duration`. Written like `start`. */
  end?: string;
  /** The replicas that are ready when it begins, and kept until it is over. `maxReplicas` still wins. Default: none. */
  minReplicas?: number;
  /** Demand is expected to be this many times the usual. Default 1. */
  multiplier?: number;
  /**
   * Its demand is served but not learned from, as for a holiday or an outage. Default false.
   *
   * For times after it, capacity follows the larger of the last value and the usual forecast. With no forecast, that is
   * the demand from just before the event.
   */
  ignore?: boolean;
}

/** `CalendarEvent`, checked, as plain data with the defaults filled in. */
export type KnownEvent = {
  name: string;
  /** The start of a one-off in epoch milliseconds, or the starts of a recurring event. */
  when: number | Cron;
  durationMs: number;
  minReplicas: number;
  multiplier: number;
  ignore: boolean;
};

const text = { type: 'string', minLength: 1 } as const;

/** The JSON Schema of a list of `CalendarEvent`. */
export const eventsSchema = {
  type: 'array',
  description: 'Launches, holidays and other events that are known in advance. Default: none',
  items: {
    type: 'object',
    additionalProperties: false,
    required: ['name'],
    properties: {
      name: { ...text, description: 'What decisions and logs call it' },
      start: { ...text, description: 'When a one-off begins, in ISO 8601. With no offset it is in timezone' },
      cron: { ...text, description: 'When a recurring event begins, in place of start: five fields, in timezone' },
      duration: durationSchema('How long it lasts, in elapsed time', '1s', '366d'),
      end: { ...text, description: 'When a one-off is over, in ISO 8601, in place of duration' },
      minReplicas: {
        type: 'integer',
        minimum: 1,
        maximum: MOST_REPLICAS,
        description: 'The replicas that are ready when it begins, and kept until it is over. Default: none',
      },
      multiplier: {
        type: 'number',
        minimum: 0.01,
        maximum: 1000,
        default: 1,
        description: 'Demand is expected to be this many times the usual. Default 1',
      },
      ignore: {
        type: 'boolean',
        default: false,
        description: 'Whether its demand is served but not learned from. Default false',
      },
    },
  },
} as const satisfies Schema;

/** Checks what the schema cannot, in events that meet it. */
export function resolveEvents(events: readonly CalendarEvent[], timezone: string): KnownEvent[] {
  return events.map((event, index) => {
    const path = ['events', index];
    const { name, minReplicas = 0, multiplier = 1, ignore = false } = event;
    const timing = resolveTiming(event, timezone, path);
    if (minReplicas === 0 && event.multiplier === undefined && !ignore) {
      throw optionError(path, 'does nothing: give it minReplicas, a multiplier or ignore: true');
    }
    return { name, ...timing, minReplicas, multiplier, ignore };
  });
}

function resolveTiming({ start, cron, duration, end }: CalendarEvent, timezone: string, path: OptionPath) {
  const timeOf = (key: string, value: string): number => {
    const time = isoTimeOrNaN(value, timezone);
    if (!Number.isNaN(time)) return time;
    const problem = 'must be a date that exists, in ISO 8601, such as 2026-11-27T09:00 or 2026-11-27T09:00:00+01:00';
    throw optionError([...path, key], `${problem}, not ${JSON.stringify(value)}`);
  };
  if (!start === !cron) throw optionError(path, `must have a start or a cron${start ? ', not both' : ''}`);
  const when = cron ? parseCron(cron, [...path, 'cron']) : timeOf('start', start!);

  if (!end) {
    if (duration) return { when, durationMs: parseDuration(duration) };
    throw optionError(path, `must have a duration${cron ? '' : ' or an end'}`);
  }
  if (typeof when !== 'number') throw optionError([...path, 'end'], 'is for a one-off: give a cron a duration');
  if (duration) throw optionError(path, 'must have a duration or an end, not both');
  const durationMs = timeOf('end', end) - when;
  if (durationMs <= 0) throw optionError([...path, 'end'], `must be after start (${start}), not ${end}`);
  return { when, durationMs };
}
