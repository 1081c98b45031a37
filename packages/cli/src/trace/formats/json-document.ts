import { quoted } from '../../text/format.js';
import { timeLikeness } from '../cells/parse-time.js';
import type { Job } from '../job.js';
import { fieldsOf, isObject, textOf, tryJson } from './json-records.js';
import { HEAD_ROWS, type Table } from './table.js';

/** The answer of a monitoring service, several of those one after another, or a list of records. */
export function jsonDocumentTable(job: Job, text: string): Table {
  const documents = documentsIn(job, text);
  for (const document of documents) checkAnswer(job, document, document === documents.at(-1));
  const runs = runsIn(documents);
  const listed = documents.flatMap((one) => (isObject(one) && !Array.isArray(one) ? one.data : one));
  // A list under `data` with nothing to name it may as well be a log.
  if (runs.length === 0 || (listed.length > 1 && runs[0]!.points[0] === listed[0])) {
    if (listed.length < 2) throw job.refuse('it holds no series and no list of records. Did the query match nothing?');
    const { names, cellsOf } = fieldsOf(job, listed.slice(0, HEAD_ROWS));
    return { names, rows: [listed.map((record) => ({ cells: cellsOf(record) ?? [] }))] };
  }

  const openings = runs.flatMap(({ points }) => points.slice(0, HEAD_ROWS));
  const { names, cellsOf } = fieldsOf(job, openings);
  const shared = runs[0]!.labels.filter((one) => runs.every(({ labels }) => labels.includes(one)));
  const rows = runs.map(({ labels, points }) => {
    const own = labels.filter((one) => one !== '' && !shared.includes(one));
    const series = [...new Set(own.length > 0 ? own : labels)].join(' ').trim() || 'value';
    return points.map((point) => ({ cells: [series, ...(cellsOf(point) ?? [])] }));
  });
  return { names: ['series', ...names], kind: 'samples', rows };
}

function documentsIn(job: Job, text: string): unknown[] {
  try {
    return [JSON.parse(text)];
  } catch (error) {
    // A long range takes several queries or pages, whose answers people append to one file.
    const answers = text.split(/(?<=\})\s*(?=\{\s*")/).map(tryJson);
    if (answers.every(isObject)) return answers;
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split('\n').length;
    throw job.refuse('its JSON is damaged or cut short', line);
  }
}

function checkAnswer(job: Job, answer: unknown, isLast: boolean): void {
  if (!isObject(answer)) return;
  const { status, error, errorType, warnings, nextPageToken, NextToken, data = answer } = answer;
  const from = errorType ? 'Prometheus' : 'the service';
  if (status === 'error')
    throw job.refuse(`it holds an error from ${from}: ${JSON.stringify(textOf(error).slice(0, 200))}`);
  if (isObject(data) && (data.resultType ?? 'matrix') !== 'matrix')
    throw job.refuse('it holds one instant, not a history. It must be from /api/v1/query_range');
  if (Array.isArray(warnings) && warnings.length > 0) job.note(`Prometheus warned: ${quoted(textOf(warnings[0]))}`);
  if (isLast && (nextPageToken || NextToken)) job.note('the answer has more pages. Append them to the file');
}

/** A list of samples somewhere in a document, and what the objects around it call it. */
interface Run {
  readonly labels: readonly string[];
  readonly points: readonly unknown[];
}

const POINTS = /^(values|pointlist|(data)?points|data|samples)$/i;
const LABELS = /label|name|scope|expression|target|tags|query_index|^(metric|resource|metadatavalues|schema)$/i;
const DEEPEST = 12;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const isTime = (value: unknown): boolean => timeLikeness(textOf(value)) > 1;
const leavesOf = (value: unknown, depth = 0): string[] =>
  isObject(value) && depth < DEEPEST
    ? Object.values(value).flatMap((one) => leavesOf(one, depth + 1))
    : [textOf(value)];

/** Monitoring services nest their series in many ways, but write samples in three: as pairs, records or columns. */
function runsIn(node: unknown, around: readonly string[] = [], depth = 0): Run[] {
  if (!isObject(node) || depth > DEEPEST) return [];
  if (Array.isArray(node)) return node.flatMap((one) => runsIn(one, around, depth + 1));
  const labels = [...around, ...labelsOf(node)];
  const values = listOf(node.values ?? node.Values);
  const times = listOf(node.timestamps ?? node.Timestamps ?? node.times);
  const columns = times.length > 0 ? [times, ...(Array.isArray(values[0]) ? values : [values])] : values;
  if (values.length > 0 && (times.length > 0 || (listOf(values[0]).length > 2 && listOf(values[0]).every(isTime)))) {
    return columns.slice(1).map((column, i) => ({
      labels: [...labels, ...labelsOf(listOf(node.series)[i]), ...(columns.length > 2 ? [`#${i + 1}`] : [])],
      points: listOf(columns[0]).map((time, at) => ({ time, value: listOf(column)[at] })),
    }));
  }
  return Object.entries(node).flatMap(([key, inner]) => {
    const [below, points] = [runsIn(inner, labels, depth + 1), listOf(inner)];
    if (below.length > 0 || !POINTS.test(key) || !isObject(points[0]) || !leavesOf(points[0]).some(isTime))
      return below;
    if (listOf(points[0]).length !== 2) return [{ labels, points }];
    // Graphite has the value first.
    const at = isTime(listOf(points[0])[0]) ? 0 : 1;
    return [{ labels, points: points.map(listOf).map((pair) => ({ time: pair[at], value: pair[1 - at] })) }];
  });
}

function labelsOf(node: unknown): string[] {
  if (!isObject(node)) return [];
  if (!isObject(node.metric) || isObject(node.metric.labels) || isObject(node.resource))
    return Object.entries(node).flatMap(([key, value]) => (LABELS.test(key) || key === 'Id' ? leavesOf(value) : []));
  // As Prometheus writes it: `name{label="value"}`.
  const { __name__: name, ...labels } = node.metric;
  const pairs = Object.entries(labels).map(([label, value]) => `${label}="${textOf(value)}"`);
  return [`${textOf(name)}${pairs.length > 0 ? `{${pairs.sort().join(',')}}` : ''}`];
}
