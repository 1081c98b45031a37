import { quoted } from '../../text/format.js';
import type { Job } from '../job.js';
import { createJoin } from './join.js';
import { isObject, recordsTable, textOf, tryJson } from './json-records.js';
import type { Table } from './table.js';

/** The answer to a Prometheus range query, several of those with a line each, or a list of records. */
export function jsonDocumentTable(job: Job, text: string): Table {
  const results = documentsIn(job, text).flatMap((document) => resultOf(job, document));
  if (results.length === 0) throw job.refuse('it holds no series. The query matched nothing in that range');
  if (!results.some((one) => isObject(one) && 'metric' in one && (isObject(one.metric) || 'values' in one))) {
    return recordsTable(job, results);
  }

  const join = createJoin(job);
  for (const series of results) {
    if (!isObject(series) || !Array.isArray(series.values)) {
      throw job.refuse('a series has no "values". It must be from /api/v1/query_range, of a query that gives numbers');
    }
    const name = nameOf(series.metric);
    for (const sample of series.values as unknown[]) {
      if (!Array.isArray(sample)) throw job.refuse(`a sample of ${quoted(name)} is not a pair of a time and a value`);
      join.add(name, [textOf(sample[0])], textOf(sample[1]));
    }
  }
  return join.table(['time']);
}

function documentsIn(job: Job, text: string): unknown[] {
  try {
    return [JSON.parse(text)];
  } catch (error) {
    // A range of over 11,000 steps takes several queries, whose answers people append to one file.
    const parts = text.trim().split(/(?<=\})\s*(?=\{\s*"status")/);
    const answers = parts.length > 1 ? parts.map(tryJson) : [undefined];
    if (answers.every(isObject)) return answers;
    const position = /position (\d+)/.exec((error as Error).message)?.[1];
    const line = position === undefined ? undefined : text.slice(0, Number(position)).split('\n').length;
    throw job.refuse('its JSON is damaged or cut short', line);
  }
}

function resultOf(job: Job, document: unknown): unknown[] {
  if (Array.isArray(document)) return document;
  const { status, error, warnings, data = document } = isObject(document) ? document : {};
  if (status === 'error')
    throw job.refuse(`it holds an error from Prometheus: ${JSON.stringify(textOf(error).slice(0, 200))}`);
  if (Array.isArray(warnings) && warnings.length > 0) job.note(`Prometheus warned: ${quoted(textOf(warnings[0]))}`);
  if (Array.isArray(data)) return data;
  if (isObject(data) && Array.isArray(data.values)) return [{ metric: {}, ...data }];
  if (!isObject(data) || !Array.isArray(data.result)) {
    throw job.refuse('its JSON is neither the answer to a Prometheus range query, nor a list of records');
  }
  if ((data.resultType ?? 'matrix') !== 'matrix') {
    throw job.refuse('it holds one instant, not a history. It must be from /api/v1/query_range');
  }
  return data.result;
}

/** As Prometheus writes it: `name{label="value"}`. */
function nameOf(metric: unknown): string {
  const { __name__: name, ...labels } = isObject(metric) ? metric : {};
  const pairs = Object.keys(labels)
    .sort()
    .map((label) => `${label}="${textOf(labels[label])}"`);
  return `${textOf(name)}${pairs.length > 0 ? `{${pairs.join(',')}}` : ''}` || 'value';
}
