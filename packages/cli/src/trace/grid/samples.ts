import { DAY_MS, formatDuration, parseDuration, SECOND_MS } from '@prescale/core';
import { figure, isoTime, plural } from '../../text/format.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import type { Omissions } from '../omissions.js';
import { findGrid } from './find-grid.js';
import { meanOfEachStep, nearestToEachStep, type Samples } from './place.js';
import { Records } from './records.js';
import { type Repeated, settleRepeatedHours } from './repeated-hour.js';
import { type Sink, slotOf } from './sink.js';
import { requireSpan } from './span.js';

const VALUES = 2;

/** The sink of a series, in which each row is a measurement of each of `roles` signals. */
export function sampleSink(job: Job, roles: number, omissions: Omissions): Sink {
  const records = new Records(VALUES + 2 * roles);
  const repeated: Repeated[] = [];
  return {
    add({ time, againMs }, line, values) {
      if (records.length * roles >= LIMITS.values) {
        const limit = `A series may have ${figure(LIMITS.values)} values. If each row is a request, give --rows requests`;
        throw job.refuse(`there are too many rows. ${limit}`, line);
      }
      const record = records.add(time, line);
      for (let slot = 0; slot < values.length; slot++) records.set(record, VALUES + slot, values[slot]!);
      if (againMs) repeated.push({ record, againMs });
    },
    requireSpan: () => requireSpan(job, records.inOrder()),
    finish(decimal) {
      settleRepeatedHours(job, records, repeated);
      const rows = records.inOrder();
      const distinct = rows.times.filter((time, i) => time !== rows.times[i - 1]);
      if (distinct.length < 2) {
        const found = `${plural(records.length, 'row')}${records.length > 1 ? ', all with one time' : ''}`;
        throw job.refuse(`it has ${found}. A trace needs two or more rows of timestamp,value`);
      }
      requireSpan(job, rows);

      const givenMs = job.options.step === undefined ? undefined : parseDuration(job.options.step);
      const own = findGrid(distinct);
      const stepMs = givenMs ?? own.stepMs;
      if (stepMs < SECOND_MS || stepMs > DAY_MS) {
        const remedy = stepMs > DAY_MS ? '' : '. Give --step to average them, or --rows requests to count them';
        throw job.refuse(
          `the rows are ${formatDuration(stepMs)} apart. The step must be from 1s to 1d${remedy}`,
          rows.lineAt(0),
        );
      }
      requireSpan(job, rows, stepMs);

      const valueAt = (place: number, role: number): number =>
        records.get(rows.order[place]!, VALUES + slotOf(role, decimal));
      const samples: Samples = { ...rows, roles, valueAt };
      const grid = stepMs === own.stepMs ? own : findGrid(distinct, stepMs);
      const isAveraged = givenMs !== undefined && stepMs > 1.25 * own.stepMs;
      if (isAveraged) job.note(`each step of ${formatDuration(stepMs)} is the mean of its rows, in their own unit`);
      const signals = isAveraged
        ? meanOfEachStep(samples, stepMs, own)
        : nearestToEachStep(job, samples, grid, omissions);
      if (signals.columns[0]!.every(Number.isNaN)) {
        throw job.refuse(`it has no values from ${isoTime(distinct[0]!)} to ${isoTime(distinct.at(-1)!)}`);
      }
      return { ...signals, rowMs: own.stepMs };
    },
  };
}
