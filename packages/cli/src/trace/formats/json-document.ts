import { quoted } from '../../text/format.js';
import type { Job } from '../job.js';
import { fieldsOf, isObject, textOf, tryJson } from './json-records.js';
import { runsIn } from './json-series.js';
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
  const {
    status,
    error,
    errorType,
    warnings,
    nextPageToken,
    NextToken,
    data = answer,
  } = isObject(answer) ? answer : {};
  const from = errorType ? 'Prometheus' : 'the service';
  if (status === 'error')
    throw job.refuse(`it holds an error from ${from}: ${JSON.stringify(textOf(error).slice(0, 200))}`);
  if (isObject(data) && (data.resultType ?? 'matrix') !== 'matrix')
    throw job.refuse('it holds one instant, not a history. It must be from /api/v1/query_range');
  if (Array.isArray(warnings) && warnings.length > 0) job.note(`Prometheus warned: ${quoted(textOf(warnings[0]))}`);
  if (isLast && (nextPageToken || NextToken)) job.note('the answer has more pages. Append them to the file');
}
