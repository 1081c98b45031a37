import { DAY_MS, HOUR_MS, MINUTE_MS } from '../time/duration.js';
import type { LocalTime } from '../time/local-time.js';
import { type Cron, firesOn } from '../options/cron.js';

/** No clock goes back by this much, so this long after a repeated reading the new offset is in force. */
const PAST_ANY_CHANGE_MS = 3 * HOUR_MS;

/**
 * When a cron fires on one date of the wall clock, given in days from 1970. A time that daylight saving skips comes
 * just after the change. One that it repeats comes once, unless the cron fires in every hour, and so in the extra one.
 */
export function firingsOn(cron: Cron, date: number, local: LocalTime): number[] {
  if (!firesOn(cron, new Date(date * DAY_MS))) return [];
  const times = new Set<number>();
  for (const hour of cron.hours) {
    for (const minute of cron.minutes) {
      const reading = date * DAY_MS + hour * HOUR_MS + minute * MINUTE_MS;
      times.add(local.timeOf(reading));
      if (cron.hours.length < 24) continue;
      const again = local.timeOf(reading + PAST_ANY_CHANGE_MS) - PAST_ANY_CHANGE_MS;
      if (local.wallClock(again) === reading) times.add(again);
    }
  }
  return [...times];
}
