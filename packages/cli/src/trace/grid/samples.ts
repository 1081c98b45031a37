import { DAY_MS, formatDuration, parseDuration, SECOND_MS } from '@prescale/core';
import { figure, isoTime, plural } from '../../text/format.js';
import type { Column } from '../layout/columns.js';
import type { Layout } from '../layout/layout.js';
import { LIMITS } from '../limits.js';
import { areInterleaved, distinctOf, findGrid, rhythmOf } from '../rhythm.js';
import { addUp, type Part } from './add-up.js';
import { meanOfEachStep, nearestToEachStep, noteMoves } from './place.js';
import { settleRepeatedHours } from './repeated-hour.js';
import { inOrder, requireSpan, samplesOf, type Series, type Signals, type Sink } from './series.js';

const INTERLEAVED =
  'its times look like those of several series, but are read as one. Export a column that names each, or their sum';

/** The sink of measurements, which keeps each column apart. */
export function sampleSink(layout: Layout): Sink {
  const { job, roles, columns, isWide } = layout;
  const list = (): number[] => [];
  const held = new Map(columns.map((one) => [one, { times: list(), lines: list(), point: list(), comma: list() }]));
  const repeated = new Map(columns.map((one) => [one, new Map<number, number>()]));
  let count = 0;
  return {
    add({ time, againMs }, line, entries) {
      if ((count += entries.length) > LIMITS.values) {
        const limit = `A series may have ${figure(LIMITS.values)} values. If each row is a request, give --rows requests`;
        throw job.refuse(`there are too many rows. ${limit}`, line);
      }
      for (const { column, amount } of entries) {
        const { times, lines, point, comma } = held.get(column)!;
        if (againMs) repeated.get(column)!.set(times.length, againMs);
        times.push(time);
        lines.push(line);
        point.push(amount?.point ?? NaN);
        comma.push(amount?.comma ?? NaN);
      }
    },
    requireSpan: () => requireSpan(job, inOrder(held.get(columns[0]!)!.times, held.get(columns[0]!)!.lines)),
    finish(decimal) {
      for (const [column, { times }] of held) settleRepeatedHours(job, times, repeated.get(column)!);
      const partOf = (column: Column): Part => {
        const { times, lines, [decimal]: values } = held.get(column)!;
        const all = inOrder(times, lines, values);
        const own = isWide ? ownRows(all) : all;
        if (column === columns[0] && areInterleaved(own === all ? times : own.times)) job.note(INTERLEAVED);
        return { ...own, column };
      };
      const sums = roles.map((role) => addUp(layout, role.columns.map(partOf)));
      return toSignals(layout, sums);
    },
  };
}

/** Where series are joined by time, a column is empty in the rows of the others. Only those on its rhythm are its own. */
function ownRows(all: Series): Series {
  if (!all.values.includes(NaN)) return all;
  const { times } = samplesOf(all);
  const [from, to, stepMs, known] = [times[0]!, times.at(-1)!, rhythmOf(times) ?? 0, new Set(times)];
  const isWithin = (time: number): boolean => time >= from && time <= to;
  const isJoined = distinctOf(all.times).filter(isWithin).length > 1.01 * ((to - from) / stepMs + 1);
  const isDue = (time: number): boolean => !isJoined || (isWithin(time) && (time - from) % stepMs === 0);
  return samplesOf(all, (row) => all.values[row]! >= 0 || (!known.has(all.times[row]!) && isDue(all.times[row]!)));
}

/** Puts every signal on the steps of the first, which is the demand. */
function toSignals({ job, roles }: Layout, sums: readonly Series[]): Signals {
  const demand = sums[0]!;
  const times = distinctOf(demand.times);
  if (times.length < 2) {
    const found = `${plural(demand.times.length, 'row')}${demand.times.length > 1 ? ', all with one time' : ''}`;
    throw job.refuse(`it has ${found}. A trace needs two or more rows of timestamp,value`);
  }
  requireSpan(job, demand);
  const own = findGrid(times);
  const stepMs = job.options.step === undefined ? own.stepMs : parseDuration(job.options.step);
  if (stepMs < SECOND_MS || stepMs > DAY_MS) {
    const remedy = stepMs > DAY_MS ? '' : '. Give --step to average them, or --rows requests to count them';
    const found = `the rows are ${formatDuration(stepMs)} apart`;
    throw job.refuse(`${found}. The step must be from 1s to 1d${remedy}`, demand.lines[0]);
  }
  requireSpan(job, demand, stepMs);
  const [first, last] = [times[0]!, times.at(-1)!];
  if (demand.values.every(Number.isNaN))
    throw job.refuse(`it has no values from ${isoTime(first)} to ${isoTime(last)}`);

  const isAveraged = stepMs > 1.25 * own.stepMs;
  const { phaseMs } = isAveraged ? { phaseMs: 0 } : stepMs === own.stepMs ? own : findGrid(times, stepMs);
  const earlyMs = isAveraged ? own.stepMs / 4 : stepMs / 2;
  const stepOf = (time: number): number => Math.floor((time + earlyMs - phaseMs) / stepMs);
  const steps = { start: phaseMs + stepOf(first) * stepMs, stepMs, count: stepOf(last) - stepOf(first) + 1 };
  const place = (one: Series): Float64Array =>
    isAveraged ? meanOfEachStep(one, steps, earlyMs) : nearestToEachStep(job, one, steps, one === demand);
  const signals = roles.map((role, i) => ({ ...role, values: place(sums[i]!) }));
  if (isAveraged) job.note(`each step of ${formatDuration(stepMs)} is the mean of its rows, in their own unit`);
  else noteMoves(job, times, steps);
  return { start: steps.start, stepMs, rowMs: own.stepMs, signals };
}
