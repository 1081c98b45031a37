/** ISO 8601 in UTC, with milliseconds only where there are some. */
export function isoTime(time: number): string {
  return new Date(time).toISOString().replace('.000Z', 'Z');
}

/** A number for a person: `12,345.6`. The same in every locale. */
export function figure(value: number, decimals = 0): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** A share as a percentage. Only a true zero shows as none. */
export function percent(share: number, decimals = 0): string {
  const least = 10 ** -decimals;
  return share > 0 && 100 * share < least ? `<${figure(least, decimals)}%` : `${figure(100 * share, decimals)}%`;
}

/** `1 gap`, `2 gaps`. */
export function plural(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A user's text inside a message: short, and with no control characters. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** A figure that was worked out, cut to three digits. */
export const significant = (value: number): number => Number(value.toPrecision(3));
