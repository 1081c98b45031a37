import { SECOND_MS } from '@prescale/core';
import type { Table, TableRow } from '../formats/table.js';
import { groupBy } from '../groups.js';
import type { Job } from '../job.js';
import { rhythmOf } from '../rhythm.js';
import { type Column, DEMAND_NAME, listed } from './columns.js';
import type { TimeColumn } from './time-column.js';
import { countsRequests, tokensIn, wordsOf } from './token-columns.js';

/** The first rows that have a time, and the columns beside it: of those, some are labels and some values. */
export type Head = { timed: TableRow[]; time: TimeColumn } & Record<'others' | 'labels' | 'values', Column[]>;

const REQUEST_NAME = /(request|req|trace|user|session)[ _.-]?id|(^|[ _.])(status|method|path|url|uri|route|endpoint)/i;
const METHOD = /^(GET|POST|PUT|PATCH|DELETE|HEAD)\b/;
/** What one request has. A queue's length and a rate of tokens are of no one request. */
const OF_A_REQUEST =
  /^(?!.*\b(queue|per|rate|avg|mean|sum)\b).*(tokens?|latency|duration|bytes|size|length|elapsed|status|\b(ms|code|id|seq)$)/;
/** Fewer rows show no rhythm. */
const FEW = 8;

/** Tells a log from a series. Where both fit, it asks. */
export function isLogOfRequests(job: Job, known: Table['kind'], head: Head): boolean {
  const { rows, weight, column, withTokens } = job.options;
  const { timed, others, values } = head;
  const kind = rows ?? (weight === undefined ? known : 'requests');
  if (kind) return kind === 'requests';
  if (column !== undefined || others.some(({ name }) => DEMAND_NAME.test(name))) return false;

  const stepMs = rhythmBy([], head) ?? rhythmBy(head.labels, head);
  const isSlow = stepMs !== undefined && stepMs >= 5 * SECOND_MS;
  const hasRequests = others.some(({ name, sample }) => REQUEST_NAME.test(name) || METHOD.test(sample[0] ?? ''));
  const hasTokens = ['inputTokens', 'outputTokens'].every((key) => values.some((one) => tokensIn(one) === key));
  const hasTotals = values.some((one) => countsRequests(one) || /\b(value|rps|qps)$/.test(wordsOf(one.name)));
  const isOfOne = !hasTotals && (hasTokens || values.every(({ name }) => OF_A_REQUEST.test(wordsOf(name))));
  const metric = others.find(({ name, sample }) => /^metric([ _]?name)?$/i.test(name) && new Set(sample).size > 1);

  if (values.length === 0) {
    if (!isSlow || hasRequests || new Set(timed.map(head.time.timeOf)).size < timed.length) return true;
    if (others.length > 0) return false;
  } else if (stepMs === undefined) {
    const remedy = `Pick one with --where ${metric?.name}=${metric?.sample[0]}`;
    if (metric) throw job.refuse(`its rows are of several metrics, as ${listed([metric])} shows. ${remedy}`);
    if (isOfOne || (!hasTotals && (hasRequests || withTokens))) return true;
    if (timed.length < FEW) return false;
  } else if (!isSlow && isOfOne && (hasRequests || hasTokens)) return true;
  else if (!hasRequests || hasTotals || (isSlow && !isOfOne)) return false;

  const even = `it has evenly spaced times, and ${values.length === 0 ? 'no values' : 'the columns of a log'}`;
  const remedy = 'Give --rows requests if each row is a request, or --rows samples if each is a measurement';
  throw job.refuse(`${stepMs ? even : 'its times are uneven or repeat'}, so it may be a log or a series. ${remedy}`);
}

/** The step that most rows keep to among those with the same `labels`, with one measurement at each time. */
function rhythmBy(labels: readonly Column[], { timed, time, values }: Head): number | undefined {
  const cellsOf = (row: TableRow, columns: readonly Column[]): string =>
    columns.map(({ index }) => row.cells[index]).join();
  const groups = groupBy(timed, (row) => cellsOf(row, labels));
  const steps = [...groups.values()].flatMap((rows) => {
    const times = rows.map(time.timeOf);
    const moments = new Set(times).size;
    const measurements = new Set(rows.map((row, i) => `${times[i]} ${cellsOf(row, values)}`)).size;
    const repeats = measurements > 1.5 * moments || rows.length > 2.5 * moments;
    const stepMs = repeats || (groups.size > 1 && moments < 3) ? undefined : rhythmOf(times);
    return stepMs === undefined ? [] : rows.map(() => stepMs);
  });
  return steps.length >= 0.8 * timed.length ? steps[0] : undefined;
}
