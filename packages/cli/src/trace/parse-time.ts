import { type LocalTime, MINUTE_MS, SECOND_MS } from '@prescale/core';

export const TIME_HINT = 'ISO 8601, such as 2025-03-01T06:00:00Z, or epoch seconds or milliseconds after 1973';

// A shorter number is more likely a row number, a spreadsheet's date or a value than a time in the early 1970s.
const EPOCH_SECONDS = /^\d{9,10}(\.\d+)?$/;
const EPOCH_MILLISECONDS = /^\d{12,13}(\.\d+)?$/;
const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?(Z|UTC|[+-]\d\d(?::?[0-5]\d)?)?)?$/i;

/** Epoch milliseconds, or NaN. A time with no offset is read on the wall clock of `zone`. */
export function parseTime(text: string, zone: LocalTime): number {
  if (EPOCH_SECONDS.test(text)) return Math.round(Number(text) * SECOND_MS);
  if (EPOCH_MILLISECONDS.test(text)) return Math.round(Number(text));

  const [, date, hour = '00', minute = '00', second = '00', fraction = '0', offset] = ISO.exec(text) ?? [];
  // `Date.parse` takes 30 February for a day in March.
  if (!date || new Date(date).getUTCDate() !== Number(date.slice(-2))) return NaN;
  const whole = Date.parse(`${date}T${hour.padStart(2, '0')}:${minute}:${second}Z`);
  if (Number.isNaN(whole)) return NaN;
  const reading = whole + Math.round(Number(fraction) * SECOND_MS);
  return offset ? reading - offsetMs(offset) : zone.timeOf(reading);
}

function offsetMs(offset: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(offset) ?? [];
  if (Number(hours) > 14) return NaN;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
}
