import { SECOND_MS } from '@prescale/core';
import type { Table } from '../formats/table.js';
import { distancesOf, findGrid } from '../grid/find-grid.js';
import type { Job } from '../job.js';
import type { Column } from './columns.js';

/** What a row is. Samples of several series may be listed together, told apart by `keys`. */
type Kind = { readonly rows: 'requests' } | { readonly rows: 'samples'; readonly keys: readonly Column[] };

export const DEMAND_NAME = /^_?(value|demand)$/i;
const KEY_NAME = /^_*(series|metric|name|variable|field|label|pod|instance|host|service|model)[ _]?(name)?_*$/i;
const REQUEST_NAME = /(request|req|trace|user|session)[ _.-]?id|(^|[ _.])(status|method|path|url|uri|route|endpoint)/i;
const MEASURE_NAME = /tokens?|latency|duration|bytes|size|length|elapsed|_ms$/i;
/** Fewer rows show no rhythm. */
const FEW = 8;

/** Tells a log from a series by the first rows, whose `times` are given. `others` are the columns beside the time. */
export function findKind(job: Job, table: Table, others: readonly Column[], times: readonly number[]): Kind {
  const { rows, weight, column, withTokens } = job.options;
  if (rows === 'requests' || (weight !== undefined && !rows)) return { rows: 'requests' };
  if (table.isSeries) return { rows: 'samples', keys: [] };

  const timed = table.head
    .map(({ cells }, i) => ({ cells, time: times[i]! }))
    .filter(({ time }) => Number.isFinite(time));
  const distinct = (columns: readonly Column[], withTime = true): number =>
    new Set(timed.map(({ cells, time }) => [withTime && time, ...columns.map(({ index }) => cells[index])].join('\n')))
      .size;
  const numeric = others.filter(({ holds }) => holds === 'numbers');
  const texts = others.filter(({ holds }) => holds === 'text');
  const moments = distinct([]);
  const repeats = distinct(numeric) > 1.5 * moments;
  // A key has a row at most of the times, and only one.
  const isKey = (keys: readonly Column[]): boolean =>
    distinct(keys) >= 0.9 * distinct([...keys, ...numeric]) && distinct(keys, false) * moments <= 2 * timed.length;
  const named = texts.filter(({ name }) => KEY_NAME.test(name));
  const keys = (repeats ? [...texts.map((one) => [one]), texts] : [named.slice(0, 1)]).find(isKey) ?? [];
  const series: Kind = { rows: 'samples', keys };
  if (rows || column !== undefined || others.some(({ name }) => DEMAND_NAME.test(name))) return series;

  const stepMs = rhythmOf(Float64Array.from(new Set(timed.map(({ time }) => time))).sort());
  const isLikeLog = others.some(({ name }) => REQUEST_NAME.test(name));
  const isSlow = stepMs !== undefined && stepMs >= 5 * SECOND_MS;
  if (numeric.length === 0) {
    if (!isSlow || moments < timed.length || isLikeLog) return { rows: 'requests' };
    if (others.length > 0) return series;
  } else if (stepMs !== undefined && (!repeats || keys.length > 0) && (isSlow || !isLikeLog)) return series;
  else if (isLikeLog || withTokens || texts.length > 0 || numeric.some(({ name }) => MEASURE_NAME.test(name)))
    return { rows: 'requests' };
  else if (timed.length < FEW) return series;

  const found =
    numeric.length === 0
      ? 'it has evenly spaced times, and no values'
      : repeats
        ? 'its times repeat'
        : 'its times are uneven';
  const remedy = 'Give --rows requests if each row is a request, or --rows samples if each is a measurement';
  throw job.refuse(`${found}, so it may be a log or a series. ${remedy}`);
}

/** The step of times that keep to one, with or without gaps. */
function rhythmOf(times: Float64Array): number | undefined {
  if (times.length < 2) return undefined;
  const { stepMs, phaseMs } = findGrid(times);
  if (stepMs < SECOND_MS) return undefined;
  const off = (ms: number): number => Math.abs(ms / stepMs - Math.round(ms / stepMs));
  const distances = distancesOf(times);
  const isSteady = distances.filter((ms) => Math.abs(ms / stepMs - 1) < 0.1).length >= 0.8 * distances.length;
  // Any times that are written in whole seconds are on a grid of one second.
  const isOnGrid =
    stepMs >= 5 * SECOND_MS && times.filter((time) => off(time - phaseMs) < 0.25).length >= 0.9 * times.length;
  return isSteady || isOnGrid ? stepMs : undefined;
}
