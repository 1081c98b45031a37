import { READING_FLAGS } from '../flags.js';
import type { Job } from '../job.js';
import type { Recorded, Tokens } from '../reading.js';
import { type Column, DEMAND_NAME, findColumn, findColumns, listed } from './columns.js';
import { findTokenColumns } from './token-columns.js';

/** A signal to be read. */
export interface Role {
  readonly is: 'demand' | 'side' | keyof Recorded | keyof Tokens;
  readonly name: string;
  /** They are added. The demand of a log that is only counted has none. */
  readonly columns: readonly Column[];
}

export const RECORDED = ['replicas', 'utilization', 'latency'] as const;

/** Which columns to read, with the demand first. `others` are those of `all` that hold no time. */
export function findRoles(job: Job, all: readonly Column[], others: readonly Column[], isLog: boolean): Role[] {
  const { column, weight, sideColumn } = job.options;
  if (isLog && column !== undefined)
    throw job.refuse('--column is for a series. To add up a column of a log, give --weight');
  if (!isLog && weight !== undefined)
    throw job.refuse('--weight is for a log. To pick the demand of a series, give --column');

  const role = (is: Role['is'], columns: readonly Column[]): Role => ({ is, columns, name: nameOf(columns) });
  const named = (sideColumn ?? []).map((name) => role('side', [findColumn(job, all, '--side-column', name)]));
  for (const is of RECORDED) {
    const name = job.options[`${is}Column`];
    if (name !== undefined) named.push(role(is, [findColumn(job, all, READING_FLAGS[`${is}Column`]!.name, name)]));
  }
  if (job.options.withTokens) named.push(...findTokenColumns(job, all).map(([is, columns]) => role(is, columns)));
  const free = others.filter((one) => !named.some(({ columns }) => columns.includes(one)));
  const asked = column ?? weight;
  const addable = free.filter(mayHoldNumbers);
  const found = asked === undefined ? [] : findColumns(job, all, isLog ? '--weight' : '--column', asked, addable);
  const demand = isLog || asked !== undefined ? [...new Set(found)] : [plainDemand(job, free)];
  if (asked === '*' && demand.some(({ series, index }) => series !== undefined && index !== demand[0]!.index)) {
    throw job.refuse(`--column '*' would add several measures: ${listed(demand)}. Pick one, as in --column '*NAME'`);
  }
  if (asked?.includes('*') && demand.length > 1) job.note(`the demand is the sum of ${listed(demand)}`);

  // With no flag to say otherwise, what is beside `value` is there to help forecast it.
  const isRestWanted = !isLog && column === undefined && sideColumn === undefined;
  const rest = addable.filter((one) => isRestWanted && one !== demand[0] && one.isNamed);
  const roles = [role('demand', demand), ...named, ...rest.map((one) => role('side', [one]))];
  const sides = roles.filter(({ is }) => is === 'side');
  const twice = sides.find(({ name }, i) => sides.findIndex((other) => other.name === name) < i);
  if (twice)
    throw job.refuse(`two side signals are named ${listed(twice.columns)}. Choose one of each name with --side-column`);
  return roles;
}

const nameOf = (columns: readonly Column[]): string =>
  columns.length > 4 ? `the sum of ${columns.length} series` : columns.map(({ name }) => name).join(' + ');
const mayHoldNumbers = ({ holds, isNamed }: Column): boolean => holds === 'numbers' || (holds === 'nothing' && isNamed);

function plainDemand(job: Job, free: readonly Column[]): Column {
  if (job.options.withTokens) {
    const remedy = 'Name it with --column, or give --rows requests if each row is one request';
    throw job.refuse(`it reads as sums for each step, and has no column of the requests in each. ${remedy}`);
  }
  const choices = [
    free.filter(({ name }) => DEMAND_NAME.test(name)),
    // A series may begin later than the first rows, so an empty column counts if it is named.
    free.filter((one) => mayHoldNumbers(one) && (one.holds === 'numbers' || !/note|comment|remark/i.test(one.name))),
    free.filter(({ holds }) => holds === 'text'),
    free,
  ].find((some) => some.length > 0);
  if (!choices) throw job.refuse('it has no column of values. If each row is a request, give --rows requests');
  if (choices.length === 1) return choices[0]!;
  const remedy = "Name it with --column, or add them all with --column '*'. Side signals take --side-column";
  const otherwise = choices[0]!.series === undefined ? '. If each row is a request, give --rows requests' : '';
  throw job.refuse(`any of ${listed(choices)} could be the demand. ${remedy}${otherwise}`);
}
