import { quoted } from '../../text/format.js';
import { peek } from '../formats/peek.js';
import { HEAD_ROWS, type Table, type TableRow } from '../formats/table.js';
import type { Job } from '../job.js';
import type { ReadingOptions } from '../options.js';
import { describeColumns, findColumn, matching } from './columns.js';

/** The flags that the columns of some exports imply. Those that are given come first. */
const IMPLIED: readonly (readonly [columns: readonly string[], flags: ReadingOptions])[] = [
  // k6 has a row for each metric of each request, in CSV and in JSON Lines.
  [['metric_name', 'metric_value'], { where: ['metric_name=http_reqs'], rows: 'requests' }],
  [['metric', 'type', 'data.value'], { where: ['metric=http_reqs', 'type=Point'], rows: 'requests' }],
  // Locust, JMeter, hey and Cloud Monitoring.
  [['User Count', 'Name', 'Requests/s'], { where: ['Name=Aggregated'], column: 'Requests/s' }],
  [['timeStamp', 'elapsed', 'label'], { rows: 'requests' }],
  [['response-time', 'status-code', 'offset'], { rows: 'requests', timeColumn: 'offset', timeUnit: 's' }],
  [['interval.endTime'], { timeColumn: 'interval.endTime' }],
];

/** The rows that `--where` leaves, with the first of them as `head`, and the job with the flags that are implied. */
export async function selectRows(given: Job, source: Table): Promise<{ job: Job; table: Table; head: TableRow[] }> {
  const whole = await withHead(source);
  const columns = describeColumns(source.names, whole.head);
  const testOf = (condition: string) => {
    const [, name, value] = /^(.+?)=(.*)$/s.exec(condition) ?? [];
    if (name === undefined) throw given.refuse(`--where must be NAME=VALUE, not ${quoted(condition)}`);
    const { index } = findColumn(given, columns, '--where', name);
    return { index, condition, passes: ({ cells }: TableRow) => cells[index] === value };
  };
  const asked = (given.options.where ?? []).map(testOf);
  const has = (name: string): boolean => matching(columns, name).some((one) => one.name.length === name.length);
  const known = IMPLIED.find(([names]) => names.every(has))?.[1] ?? {};
  const usual = (known.where ?? []).map(testOf);
  const isKnown = usual.every(({ index, passes }) =>
    whole.head.some((row) => passes(row) && asked.every((one) => one.index !== index || one.passes(row))),
  );
  const job = isKnown ? { ...given, options: { ...known, ...given.options } } : given;
  const tests = isKnown ? [...usual, ...asked] : asked;
  if (tests.length === 0) return { job, ...whole };

  async function* rows(): AsyncGenerator<TableRow[]> {
    for await (const batch of whole.table.rows)
      yield batch.filter((row) => row.fault || tests.every(({ passes }) => passes(row)));
  }
  const selected = await withHead({ ...source, rows: rows() });
  const conditions = [...new Set(tests.map(({ condition }) => condition))].join(' and ');
  if (selected.head.length === 0) throw job.refuse(`no row has ${conditions}, which --where asks for`);
  if (tests.length > asked.length) job.note(`only the rows with ${conditions} are read. --where picks others`);
  return { job, ...selected };
}

async function withHead(table: Table): Promise<{ table: Table; head: TableRow[] }> {
  // A long row counts as several, so that a head of prompts stays small.
  const sizeOf = (rows: readonly TableRow[]): number =>
    rows.slice(0, HEAD_ROWS).reduce((sum, { cells }) => sum + Math.ceil((cells.join().length + 1) / 4096), 0);
  const [first, rows] = await peek(table.rows, HEAD_ROWS, sizeOf);
  return { table: { ...table, rows }, head: first.flat().slice(0, HEAD_ROWS) };
}
