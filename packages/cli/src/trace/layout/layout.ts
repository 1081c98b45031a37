import { LIKENESS } from '../cells/parse-time.js';
import { createJoin } from '../formats/join.js';
import { seriesTable, type Table } from '../formats/table.js';
import type { Job } from '../job.js';
import { type Column, describeColumns, matching } from './columns.js';
import { DEMAND_NAME, findKind } from './kind.js';
import { findRoles, type Role } from './roles.js';
import { findTimeColumn, headTimes, TIME_NAME, type TimeColumn } from './time-column.js';

/** What a table's rows and columns are. */
export interface Layout {
  readonly table: Table;
  readonly time: TimeColumn;
  readonly isLog: boolean;
  readonly roles: readonly Role[];
}

/** Finds from the flags and the first rows what is to be read. */
export async function findLayout(job: Job, table: Table): Promise<Layout> {
  const all = describeColumns(table);
  const time = findTimeColumn(job, table, all);
  const isTime = (one: Column): boolean =>
    time.columns.includes(one) ||
    one.likeness === LIKENESS.date ||
    (one.likeness === LIKENESS.epoch && TIME_NAME.test(one.name));
  const others = all.filter((one) => !isTime(one));
  const kind = findKind(job, table, others, headTimes(table, time));

  const numeric = others.filter(({ holds }) => holds === 'numbers');
  if (kind.rows === 'samples' && kind.keys.length > 0 && numeric.length === 1) {
    const timeColumn = time.columns.map((_, i) => i + 1).join('+');
    const joined = await joinSeries(job, table, time, kind.keys, numeric[0]!);
    return findLayout({ ...job, options: { ...job.options, timeColumn } }, joined);
  }
  const isLog = kind.rows === 'requests';
  return { table, time, isLog, roles: findRoles(job, all, others, isLog) };
}

/** From rows of series, time and value to a column for each series. */
async function joinSeries(
  job: Job,
  table: Table,
  time: TimeColumn,
  keys: readonly Column[],
  value: Column,
): Promise<Table> {
  const join = createJoin(job);
  for await (const rows of table.rows([...time.columns, ...keys, value].map(({ index }) => index))) {
    for (const row of rows) {
      const cellOf = ({ index }: Column): string => row.cells[index] ?? '';
      if (row.fault || !/\d/.test(time.textOf(row))) join.addFaulty({ ...row, cells: time.columns.map(cellOf) });
      else join.add(keys.map(cellOf).join(' '), time.columns.map(cellOf), cellOf(value), row.line);
    }
  }
  const joined = join.table(time.columns.map(({ name }) => name));
  const rows = [...(joined.rows([]) as Iterable<Table['head']>)].flat();
  const width = time.columns.length;
  const { column } = job.options;
  const isOneSeries = rows.every(({ cells }) => cells.slice(width).filter(() => true).length <= 1);
  if (!isOneSeries || (column !== undefined && matching([value], column).length === 0))
    return { ...joined, delimiter: table.delimiter };

  // A name that changes with no overlap, as a pod's does, is still one series.
  const isOneName = joined.names.length === width + 1 && DEMAND_NAME.test(value.name) && column === undefined;
  const names = isOneName ? joined.names : [...joined.names.slice(0, width), value.name];
  const merged = rows.map((row) => ({
    ...row,
    cells: [...row.cells.slice(0, width), row.cells.slice(width).join('')],
  }));
  return { ...seriesTable(names, merged), delimiter: table.delimiter };
}
