import { HOUR_MS, MINUTE_MS, SECOND_MS } from './duration.js';
import { localTime } from './local-time.js';

const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ]([01]\d|2[0-3]):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(Z|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?)?)?$/;

/**
 * An ISO 8601 date or time in epoch milliseconds, or NaN if it is none or the date does not exist. Without an offset
 * it is read in `timezone`, and a date alone is its first moment.
 */
export function isoTimeOrNaN(text: string, timezone: string): number {
  const [, date, hour = 0, minute = 0, second = 0, offset, sign, offsetHours = 0, offsetMinutes = 0] =
    ISO_TIME.exec(text) ?? [];
  const midnight = Date.parse(`${date}T00:00Z`);
  // Date takes 30 February for a day in March.
  if (!date || Number.isNaN(midnight) || !new Date(midnight).toISOString().startsWith(date)) return NaN;
  const reading = midnight + +hour * HOUR_MS + +minute * MINUTE_MS + Math.round(+second * SECOND_MS);
  if (!offset) return localTime(timezone).timeOf(reading);
  return reading - (sign === '-' ? -1 : 1) * (+offsetHours * HOUR_MS + +offsetMinutes * MINUTE_MS);
}
