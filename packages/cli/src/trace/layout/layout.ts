import { LIKENESS } from '../cells/parse-time.js';
import type { Table } from '../formats/table.js';
import type { Job } from '../job.js';
import { type Column, describeColumns } from './columns.js';
import { joinSeries } from './join-series.js';
import { findKind } from './kind.js';
import { findRoles, type Role } from './roles.js';
import { findTimeColumn, headTimes, TIME_NAME, type TimeColumn } from './time-column.js';
import { withRequestsColumn } from './token-columns.js';

/** What a table's rows and columns are. */
export interface Layout {
  readonly table: Table;
  readonly time: TimeColumn;
  readonly isLog: boolean;
  readonly roles: readonly Role[];
}

/** Finds from the flags and the first rows what is to be read. */
export async function findLayout(given: Job, table: Table): Promise<Layout> {
  const all = describeColumns(table);
  const time = findTimeColumn(given, table, all);
  const isTime = (one: Column): boolean =>
    time.columns.includes(one) ||
    one.likeness === LIKENESS.date ||
    (one.likeness === LIKENESS.epoch && TIME_NAME.test(one.name));
  const others = all.filter((one) => !isTime(one));
  const job = given.options.withTokens ? withRequestsColumn(given, others) : given;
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
