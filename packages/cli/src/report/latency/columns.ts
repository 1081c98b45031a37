import { DAY_MS } from '@prescale/core';
import type { LatencyTimeline } from '../../latency/compare-runs.js';
import type { Place } from '../charts/marks.js';
import type { Range } from '../series.js';
import { wallClockIn } from '../words.js';

/** Some steps that are drawn as one, and where, from 0 to 100. */
export interface Column extends Range {
  readonly left: number;
  readonly right: number;
}

/** The steps of a timeline across a chart. */
export interface Across {
  readonly columns: readonly Column[];
  readonly ticks: readonly { at: number; label: string }[];
}

const MOST_COLUMNS = 336;
const TICKS = [0.1, 0.5, 0.9];

export function across({ needed: { length }, start, stepMs, timezone }: LatencyTimeline): Across {
  const size = Math.ceil(length / MOST_COLUMNS);
  const columns = Array.from({ length: Math.ceil(length / size) }, (_, i) => {
    const [from, to] = [i * size, Math.min(length, (i + 1) * size)];
    return { from, to, left: (100 * from) / length, right: (100 * to) / length };
  });
  const wallClock = wallClockIn(timezone);
  const labelOf = (time: number): string =>
    length * stepMs > 2 * DAY_MS ? wallClock.date(time).replace(/ \d+$/, '') : wallClock.clock(time);
  const ticks = TICKS.map((way) => ({ at: 100 * way, label: labelOf(start + Math.floor(way * length) * stepMs) }));
  return { columns, ticks };
}

/** The sum of a series over a column, without what is unknown. */
export function sumIn(series: ArrayLike<number>, { from, to }: Range): number {
  let sum = 0;
  for (let step = from; step < to; step++) sum += series[step]! || 0;
  return sum;
}

/** Levels as stairs under a chart's `top`. What is unknown breaks the line. */
export function stairs(columns: readonly Column[], levels: readonly number[], top: number): Place[][] {
  const runs: Place[][] = [[]];
  columns.forEach(({ left, right }, i) => {
    const y = 100 * (1 - levels[i]! / top);
    if (Number.isNaN(y)) runs.push([]);
    else runs.at(-1)!.push([left, y], [right, y]);
  });
  return runs.filter((run) => run.length > 0);
}

/** The same, filled down to the axis. */
export function areas(columns: readonly Column[], levels: readonly number[], top: number): Place[][] {
  return stairs(columns, levels, top).map((run) => [[run[0]![0], 100], ...run, [run.at(-1)![0], 100]]);
}
