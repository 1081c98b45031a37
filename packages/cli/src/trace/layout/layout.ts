import { LIKENESS } from '../cells/parse-time.js';
import type { Table } from '../formats/table.js';
import type { Job } from '../job.js';
import { type Column, DEMAND_NAME, describeColumns } from './columns.js';
import { isLogOfRequests } from './kind.js';
import { findRoles, type Role } from './roles.js';
import { selectRows } from './select-rows.js';
import { findLabels, splitSeries } from './split-series.js';
import { findTimeColumn, TIME_NAME, type TimeColumn } from './time-column.js';
import { withRequestsColumn } from './token-columns.js';

/** What a table's rows and columns are. */
export interface Layout {
  /** With the flags that the file implies. */
  readonly job: Job;
  readonly table: Table;
  readonly time: TimeColumn;
  readonly isLog: boolean;
  /** Whether it has several columns of numbers. */
  readonly isWide: boolean;
  readonly roles: readonly Role[];
  /** Those of all the roles, once each. */
  readonly columns: readonly Column[];
}

/** Finds from the flags and the first rows what is to be read. */
export async function findLayout(asked: Job, source: Table): Promise<Layout> {
  const { job: given, table, head } = await selectRows(asked, source);
  const all = describeColumns(table.names, head);
  const time = findTimeColumn(given, head, all);
  const isTime = (one: Column): boolean =>
    time.columns.includes(one) ||
    one.likeness === LIKENESS.date ||
    (one.likeness === LIKENESS.epoch && TIME_NAME.test(one.name));
  const others = all.filter((one) => !isTime(one));
  const timed = head.filter((row) => time.timeOf(row) >= 0);
  const labels = findLabels(timed, others);
  const rest = others.filter((one) => !labels.includes(one));
  const values = rest.filter(({ holds, name }) => holds === 'numbers' || DEMAND_NAME.test(name));
  const shown = { timed, time, others, labels, values };
  const isLog = isLogOfRequests(withRequestsColumn(given, others), table.kind, shown);

  const isListed = !isLog && labels.length > 0 && values.length > 0;
  const { rows, series } = isListed ? await splitSeries(given, table, shown) : { rows: table.rows };
  const job = withRequestsColumn(given, series ?? others);
  const roles = findRoles(job, series ? [...time.columns, ...series] : all, series ?? others, isLog);
  const isWide = !series && others.filter(({ holds }) => holds !== 'text').length > 1;
  const columns = [...new Set(roles.flatMap((role) => role.columns))];
  return { job, table: { ...table, rows }, time, isLog, isWide, roles, columns };
}
