import { figure } from '../../text/format.js';
import type { Table, TableRow } from '../formats/table.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { type Column, DEMAND_NAME, listed, matching } from './columns.js';
import type { Head } from './kind.js';

type Split = Pick<Table, 'rows'> & { series?: Column[] };

const LABEL_NAME =
  /^_*(series|metric|name|variable|field|label|group|pod|instance|host|node|service|model|shard|worker|replica|gpu|device)[ _]?(name|id|index)?_*$/i;

/** The columns that may tell series apart: their cells come again and again. */
export function findLabels(head: readonly TableRow[], others: readonly Column[]): Column[] {
  const hasOtherNumbers = (one: Column): boolean => others.some((other) => other !== one && other.holds === 'numbers');
  return others.filter((one) => {
    const cells = head.flatMap((row) => row.cells[one.index] || []);
    const [count, isNamed] = [new Set(cells).size, LABEL_NAME.test(one.name)];
    if (one.holds === 'text') return isNamed || (cells.length >= head.length / 2 && count <= cells.length / 2);
    const isNumbered = cells.length > 2 * count && count <= 16 && cells.every((cell) => /^\d+$/.test(cell));
    return isNamed && hasOtherNumbers(one) && (isNumbered || one.name === 'series');
  });
}

/** Reads all of a table with labels, as a series may begin anywhere. Gives a column for each, if it lists several. */
export async function splitSeries(job: Job, table: Table, { time, labels, values }: Head): Promise<Split> {
  const sets = new Map<string, string[]>();
  const rows: (TableRow & { series?: string; set: string[]; time: number })[] = [];
  for await (const batch of table.rows) {
    for (const row of batch) {
      const [own, at] = [labels.map(({ index }) => row.cells[index] ?? ''), row.fault ? NaN : time.timeOf(row)];
      const set = sets.get(own.join('\n')) ?? own;
      if (at >= 0) sets.set(own.join('\n'), set);
      rows.push({ cells: row.cells, line: row.line, fault: row.fault, series: undefined, set, time: at });
    }
    if (rows.length <= LIMITS.listedValues) continue;
    const limit = `Series that are listed one after another may have ${figure(LIMITS.listedValues)} rows in all`;
    throw job.refuse(`it has too many rows. ${limit}. Export their sum, or pick some with --where`);
  }

  const sorted = rows.filter((row) => row.time >= 0).sort((a, b) => a.time - b.time);
  const namesBy = (keys: Column[]): Map<string[], string> =>
    new Map([...sets.values()].map((set) => [set, keys.map((key) => set[labels.indexOf(key)]).join(' ')]));
  const countBy = (keys: Column[]): number => new Set(namesBy(keys).values()).size;
  /** The time from each row to the one before it in its series, where `isOther` says if their labels differ. */
  const distances = (keys: Column[], isOther: boolean): Float64Array => {
    const [names, last] = [namesBy(keys), new Map<unknown, (typeof rows)[0]>()];
    return Float64Array.from(sorted, (row) => {
      const before = last.get(names.get(row.set));
      last.set(names.get(row.set), row);
      return before && (before.set !== row.set) === isOther ? row.time - before.time : NaN;
    }).sort();
  };
  const steps = distances(labels, false).filter((ms) => ms > 0);
  // Rows of two series are nearer than a step. A label that merely changes, such as a state, leaves the step as it is.
  const mixes = (keys: Column[]): boolean => distances(keys, true)[0]! < 0.75 * (steps[steps.length >> 4] ?? 1);

  const { column } = job.options;
  const named = labels.filter(({ name }) => LABEL_NAME.test(name));
  const isValueAlone = values.length === 1 && DEMAND_NAME.test(values[0]!.name);
  const isAskedFor = column && !/^(\d+|\*)$/.test(column) && matching(values, column.replaceAll('*', '')).length === 0;
  let keys = labels.filter((one) => countBy([one]) > 1);
  if (mixes([])) {
    for (const key of keys.toReversed()) {
      const fewer = keys.filter((one) => one !== key);
      if (countBy(fewer) < countBy(keys) && !mixes(fewer)) keys = fewer;
    }
  } else if (isAskedFor && values.length === 1) keys = labels;
  else if (!column && isValueAlone && named.length > 0 && countBy(named) === 1) keys = named.slice(0, 1);
  else {
    const found = `the ${countBy(named)} names in ${listed(named)} follow one another`;
    if (countBy(named) > 1) job.note(`${found}, and are read as one series. --where picks one`);
    return { rows: [rows] };
  }

  const names = namesBy(keys);
  for (const row of rows) row.series = names.get(row.set);
  const all = [...new Set(names.values())];
  if (all.length > LIMITS.columns) throw job.refuse(`it has over ${figure(LIMITS.columns)} series. Export their sum`);
  const nameOf = (series: string, { name }: Column): string => (values.length > 1 ? `${series} ${name}` : series);
  const columns = all.flatMap((series) => values.map((one) => ({ ...one, series, name: nameOf(series, one) })));
  return { rows: [rows], series: columns };
}
