import { DAY_MS, formatDuration, HOUR_MS, MINUTE_MS, parseDuration, SECOND_MS } from '@prescale/core';
import { isoTime, plural } from '../../text/format.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import { distancesOf } from './find-grid.js';
import { Records } from './records.js';
import { type Sink, slotOf } from './sink.js';
import { requireSpan, SPAN_LIMITS } from './span.js';

/** The sink of a log. It keeps sums for each step, so its memory does not grow with the requests. */
export function requestSink(job: Job, roles: number): Sink {
  const stepMs = job.options.step === undefined ? MINUTE_MS : parseDuration(job.options.step);
  const [COUNTS, SUMS] = [2, 2 + roles];
  const records = new Records(SUMS + 2 * roles);
  const recordOfStep = new Map<number, number>();
  let [earliest, latest, previous] = [Infinity, -Infinity, NaN];
  // Times that are written in whole minutes never reach the end of a step, however whole it is.
  const reach = { fromMs: stepMs, toMs: 0 };
  const increase = (record: number, field: number, by: number): void =>
    records.set(record, field, records.get(record, field) + by);
  const countAt = (step: number): number => (recordOfStep.has(step) ? records.get(recordOfStep.get(step)!, COUNTS) : 0);

  /** Whether the log covers too little of a step at its edge. A quiet start is not that, so the count must show it. */
  const isPartial = (step: number, neighbour: number, uncoveredMs: number): boolean => {
    const [share, usual] = [uncoveredMs / stepMs, countAt(neighbour)];
    const isCut = share > 0.1 && share * Math.max(usual, countAt(step)) >= 5 && countAt(step) < usual * (1 - share / 2);
    const found = `the step at ${isoTime(step * stepMs)}, with ${plural(countAt(step), 'request')}`;
    if (isCut) job.note(`left out ${found}: the log covers only part of it`);
    return isCut;
  };

  return {
    add({ time: first, againMs = 0 }, line, values) {
      // In the hour that repeats, a request belongs with the one before it.
      const time = previous - first > againMs / 2 ? first + againMs : first;
      [earliest, latest, previous] = [Math.min(earliest, time), Math.max(latest, time), time];
      const step = Math.floor(time / stepMs);
      reach.fromMs = Math.min(reach.fromMs, time - step * stepMs);
      reach.toMs = Math.max(reach.toMs, time - step * stepMs);
      let record = recordOfStep.get(step);
      if (record === undefined) {
        if (records.length >= LIMITS.steps)
          throw job.refuse(`there are too many steps. ${SPAN_LIMITS}: give a longer --step`, line);
        recordOfStep.set(step, (record = records.add(time, line)));
      }
      for (let role = 0; role < roles; role++) {
        const [point, comma] = [slotOf(role, 'point'), slotOf(role, 'comma')];
        if (Number.isNaN(values[point]) && Number.isNaN(values[comma])) continue;
        increase(record, COUNTS + role, 1);
        increase(record, SUMS + point, values[point]!);
        increase(record, SUMS + comma, values[comma]!);
      }
    },
    requireSpan: () => requireSpan(job, records.inOrder(), stepMs),
    finish(decimal) {
      const rows = records.inOrder();
      requireSpan(job, rows, stepMs);
      if (records.length < 2)
        throw job.refuse(
          `its requests do not span two steps of ${formatDuration(stepMs)}. Give a longer log, or a shorter --step`,
        );
      let [from, to] = [Math.floor(earliest / stepMs), Math.floor(latest / stepMs)];
      if (to - from > 1 && isPartial(from, from + 1, earliest - from * stepMs - reach.fromMs)) from++;
      if (to - from > 1 && isPartial(to, to - 1, to * stepMs + reach.toMs - latest)) to--;

      const empty = job.options.gaps === 'missing' ? NaN : 0;
      if (job.options.gaps === undefined) noteLongSilence(job, rows.times);
      const columns = Array.from({ length: roles }, (_, role) =>
        new Float64Array(to - from + 1).map((_, i) => {
          const record = recordOfStep.get(from + i);
          if (record === undefined) return role === 0 ? empty : NaN;
          const sum = records.get(record, SUMS + slotOf(role, decimal));
          return sum / (role === 0 ? stepMs / SECOND_MS : records.get(record, COUNTS + role));
        }),
      );
      return { start: from * stepMs, stepMs, columns };
    },
  };
}

function noteLongSilence(job: Job, times: Float64Array): void {
  const distances = distancesOf(times);
  const longest = distances.reduce((a, b) => Math.max(a, b));
  if (longest < DAY_MS) return;
  const found = `the log is silent for ${Math.floor(longest / HOUR_MS)}h after ${isoTime(times[distances.indexOf(longest)]!)}`;
  job.note(`${found}, which counts as no demand. If part of the log is lost, give --gaps missing`);
}
