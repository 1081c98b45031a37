import { formatDuration } from '@prescale/core';
import { figure, isoTime, plural } from '../../text/format.js';
import type { Job } from '../job.js';
import type { Omissions } from '../omissions.js';
import type { Grid } from './find-grid.js';
import type { Ordered } from './records.js';
import type { Signals } from './sink.js';

/** The rows of a series, from earliest to latest. */
export interface Samples extends Ordered {
  readonly roles: number;
  valueAt(place: number, role: number): number;
}

/** Beyond this share of rows that contradict another, the file is not one series. */
const MOST_CLASHES = 0.2;

const filled = (count: number, steps: number, value: number): Float64Array[] =>
  Array.from({ length: count }, () => new Float64Array(steps).fill(value));

/** Gives each step its nearest row that has a demand, and of equals the last in the file. The others are named. */
export function nearestToEachStep(
  job: Job,
  samples: Samples,
  { stepMs, phaseMs }: Grid,
  omissions: Omissions,
): Signals {
  const { times, roles } = samples;
  const stepOf = (place: number): number => Math.round((times[place]! - phaseMs) / stepMs);
  const offBy = (place: number): number => Math.abs(times[place]! - phaseMs - stepOf(place) * stepMs);
  const cost = (place: number): number => offBy(place) + (Number.isNaN(samples.valueAt(place, 0)) ? stepMs : 0);
  const columns = filled(roles, stepOf(times.length - 1) - stepOf(0) + 1, NaN);
  const clashes = { count: 0, first: 0, atOneTime: 0 };
  const moved = { count: 0, furthestMs: 0 };

  for (let from = 0, to = 0; from < times.length; from = to) {
    let best = from;
    for (; to < times.length && stepOf(to) === stepOf(from); to++) if (cost(to) <= cost(best)) best = to;
    const step = stepOf(best) - stepOf(0);
    for (const [role, column] of columns.entries()) column[step] = samples.valueAt(best, role);
    if (offBy(best) > 0) [moved.count, moved.furthestMs] = [moved.count + 1, Math.max(moved.furthestMs, offBy(best))];

    for (let place = from; place < to; place++) {
      if (place === best) continue;
      const [value, kept] = [samples.valueAt(place, 0), samples.valueAt(best, 0)];
      const clashing = value !== kept && !Number.isNaN(value);
      if (clashing && clashes.count++ === 0) clashes.first = place;
      if (clashing && times[place] === times[best]) clashes.atOneTime++;
      omissions.add(clashing ? 'contradict another' : 'repeat another', samples.lineAt(place), () => {
        const other = samples.lineAt(best) ? `line ${samples.lineAt(best)}` : 'another';
        const why = clashing ? `it has ${value}, and ${other} has ${kept} for the same step` : `it repeats ${other}`;
        return `at ${isoTime(times[place]!)}: ${why}`;
      });
    }
  }

  if (clashes.count > Math.max(2, MOST_CLASHES * times.length)) {
    const found = `${figure(clashes.count)} rows share a step of ${formatDuration(stepMs)} with a row of another value`;
    const remedy =
      'Give --rows requests if each row is a request, or a longer --step to average them, or export one series';
    throw job.refuse(`${found}, first at ${isoTime(times[clashes.first]!)}. ${remedy}`, samples.lineAt(clashes.first));
  }
  if (clashes.atOneTime > 2 && job.options.timezone === undefined) {
    job.note('if times repeat because the clocks went back, give --timezone');
  }
  if (moved.count > 0) {
    const furthest = formatDuration(moved.furthestMs);
    job.note(
      `moved ${plural(moved.count, 'row')} to the nearest step of ${formatDuration(stepMs)}, by at most ${furthest}`,
    );
  }
  return { start: phaseMs + stepOf(0) * stepMs, stepMs, columns };
}

/** Gives each step the mean of the rows from its start to the next's. `own` is the finer grid of the rows. */
export function meanOfEachStep(samples: Samples, stepMs: number, own: Grid): Signals {
  const { times, roles } = samples;
  // A row that is a little early for a step still belongs to it.
  const stepOf = (place: number): number => Math.floor((times[place]! + own.stepMs / 4) / stepMs);
  const steps = stepOf(times.length - 1) - stepOf(0) + 1;
  const columns = filled(roles, steps, 0).map((sums, role) => {
    const counts = new Uint32Array(steps);
    for (let place = 0; place < times.length; place++) {
      const [step, value] = [stepOf(place) - stepOf(0), samples.valueAt(place, role)];
      if (Number.isNaN(value)) continue;
      sums[step]! += value;
      counts[step]!++;
    }
    return sums.map((sum, step) => sum / counts[step]!);
  });
  return { start: stepOf(0) * stepMs, stepMs, columns };
}
