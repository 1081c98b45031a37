import { PrescaleError } from '../errors.js';

/** A length of time with its unit: `500ms`, `30s`, `10m`, `1.5h`, `7d`, or several, as in `1h30m`. */
export type Duration = string;

/** Milliseconds in a second. */
export const SECOND_MS = 1000;
/** Milliseconds in a minute. */
export const MINUTE_MS = 60 * SECOND_MS;
/** Milliseconds in an hour. */
export const HOUR_MS = 60 * MINUTE_MS;
/** Milliseconds in 24 hours. */
export const DAY_MS = 24 * HOUR_MS;

const UNIT_MS: Readonly<Record<string, number>> = { d: DAY_MS, h: HOUR_MS, m: MINUTE_MS, s: SECOND_MS, ms: 1 };
const PART = /(\d{1,15}(?:\.\d{1,15})?)(ms|[smhd])/g;

export const DURATION_HINT = 'a duration with a unit, such as 30s, 10m, 2h or 7d';

/** Milliseconds, or NaN if `text` is no duration. */
export function durationMsOrNaN(text: unknown): number {
  if (typeof text !== 'string' || text === '' || text.replace(PART, '') !== '') return NaN;
  const parts = [...text.matchAll(PART)].map(([, amount, unit]) => Number(amount) * UNIT_MS[unit!]!);
  return Math.round(parts.reduce((sum, part) => sum + part));
}

/** The milliseconds in a duration. Throws `invalid-options` if it is none. */
export function parseDuration(text: Duration): number {
  const ms = durationMsOrNaN(text);
  if (Number.isNaN(ms)) throw new PrescaleError('invalid-options', `${JSON.stringify(text)} is not ${DURATION_HINT}`);
  return ms;
}

/** The reverse of `parseDuration`: 5,400,000 gives `1h30m`. */
export function formatDuration(ms: number): Duration {
  let rest = Math.round(ms);
  let text = '';
  for (const [unit, unitMs] of Object.entries(UNIT_MS)) {
    if (rest >= unitMs) text += `${Math.floor(rest / unitMs)}${unit}`;
    rest %= unitMs;
  }
  return text || '0s';
}
