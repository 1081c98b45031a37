import { DAY_MS, formatDuration, parseDuration, SECOND_MS } from '@prescale/core';
import { figure, isoTime, plural } from '../../text/format.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { addUp } from './add-up.js';
import { distinctOf, findGrid, rhythmOf } from './find-grid.js';
import { meanOfEachStep, nearestToEachStep, noteMoves } from './place.js';
import { settleRepeatedHours } from './repeated-hour.js';
import { inOrder, type Series, type Signals, type Sink, type Slots, withValues } from './sink.js';
import { requireSpan } from './span.js';

/** The sink of measurements, which keeps each column apart. `isWide` if the file has several columns of them. */
export function sampleSink(job: Job, roles: Slots, isWide: boolean): Sink {
  const list = (): number[] => [];
  const slots = roles.flat().map(() => ({ times: list(), lines: list(), point: list(), comma: list() }));
  const repeated = slots.map(() => new Map<number, number>());
  let held = 0;
  return {
    add({ time, againMs }, line, entries) {
      if ((held += entries.length) > LIMITS.values) {
        const limit = `A series may have ${figure(LIMITS.values)} values. If each row is a request, give --rows requests`;
        throw job.refuse(`there are too many rows. ${limit}`, line);
      }
      for (const { slot, amount } of entries) {
        const { times, lines, point, comma } = slots[slot]!;
        if (againMs) repeated[slot]!.set(times.length, againMs);
        times.push(time);
        lines.push(line);
        point.push(amount?.point ?? NaN);
        comma.push(amount?.comma ?? NaN);
      }
    },
    requireSpan: () => requireSpan(job, inOrder(slots[0]!.times, slots[0]!.lines)),
    finish(decimal) {
      const seriesOf = (slot: number): Series => {
        const { times, lines, [decimal]: values } = slots[slot]!;
        settleRepeatedHours(job, times, repeated[slot]!);
        return isWide ? ownRows(inOrder(times, lines, values)) : inOrder(times, lines, values);
      };
      const sums = roles.map((parts) => addUp(job, parts.map(seriesOf)));
      return toSignals(job, sums);
    },
  };
}

/** Where series are joined by time, a column is empty in the rows of the others. Those are not its gaps. */
function ownRows(all: Series): Series {
  if (!all.values.includes(NaN)) return all;
  const own = withValues(all);
  const [from, to, stepMs] = [own.times[0]!, own.times.at(-1)!, rhythmOf(own.times) ?? 0];
  const rows = distinctOf(all.times).filter((time) => time >= from && time <= to).length;
  return rows > 1.01 * ((to - from) / stepMs + 1) ? own : all;
}

/** Puts every signal on the steps of the first, which is the demand. */
function toSignals(job: Job, signals: readonly Series[]): Signals {
  const demand = signals[0]!;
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
  const columns = signals.map((one) =>
    isAveraged ? meanOfEachStep(one, steps, earlyMs) : nearestToEachStep(job, one, steps, one === demand),
  );
  if (isAveraged) job.note(`each step of ${formatDuration(stepMs)} is the mean of its rows, in their own unit`);
  else noteMoves(job, times, steps);
  return { start: steps.start, stepMs, rowMs: own.stepMs, columns };
}
