import { SECOND_MS } from '@prescale/core';
import type { TimeUnit } from '../options.js';

// Times that count from the start of the file, as in load tests and the public traces of LLM requests.

/** Where such a file is taken to begin: a Monday's midnight. */
export const ELAPSED_START = Date.UTC(2024, 0, 1);
export const ELAPSED_HINT = 'If times count from the start of the file, give --time-unit s or ms';
/** A column's name that gives the unit, so that no flag has to. */
export const SECONDS_NAME =
  /^((time|timestamp|elapsed|offset|arrival)[ _.(-]*)?(seconds?|secs?)\)?$|^(time|arrival)[ _(]+s\)?$/i;

export const isElapsed = (cell: string): boolean => /^\d+([.,]\d+)?(e[+-]?\d+)?$/i.test(cell);

export function fromElapsed(cell: string, unit: TimeUnit): { time: number } | undefined {
  const ms = Number(cell.replace(',', '.')) * (unit === 's' ? SECOND_MS : 1);
  return isElapsed(cell) && ms < 1e14 ? { time: ELAPSED_START + Math.floor(ms + 0.001) } : undefined;
}
