import { DAY_MS, formatDuration, HOUR_MS, MINUTE_MS, parseDuration, SECOND_MS } from '@prescale/core';
import { isoTime, plural } from '../../text/format.js';
import type { Column } from '../layout/columns.js';
import type { Layout } from '../layout/layout.js';
import type { Role } from '../layout/roles.js';
import { LIMITS } from '../limits.js';
import type { Decimal } from '../options.js';
import { inOrder, requireSpan, type Sink, SPAN_LIMITS, widestGap } from './series.js';

/** The sink of a log. It keeps sums for each step, so its memory does not grow with the requests. */
export function requestSink({ job, roles, columns }: Layout): Sink {
  const stepMs = job.options.step === undefined ? MINUTE_MS : parseDuration(job.options.step);
  // Each list has a place for each step with a request, in the order in which they came.
  const placeOf = new Map<number, number>();
  const [times, lines, counts]: [number[], number[], number[]] = [[], [], []];
  const sums = new Map<Column, Record<Decimal | 'count', number[]>>();
  for (const column of columns) sums.set(column, { point: [], comma: [], count: [] });
  const lists = [counts, ...[...sums.values()].flatMap((sum) => Object.values(sum))];
  let [earliest, latest, previous] = [Infinity, -Infinity, NaN];
  // Times that are written in whole minutes never reach the end of a step, however whole it is.
  const reach = { fromMs: stepMs, toMs: 0 };
  const at = (list: number[], step: number): number => list[placeOf.get(step) ?? -1] ?? 0;
  const countAt = (step: number): number => at(counts, step);

  /** Whether the log covers too little of a step at its edge. A quiet start is not that, so the count must show it. */
  const isPartial = (step: number, neighbour: number, uncoveredMs: number): boolean => {
    const [share, usual] = [uncoveredMs / stepMs, countAt(neighbour)];
    const isCut = share > 0.1 && share * Math.max(usual, countAt(step)) >= 5 && countAt(step) < usual * (1 - share / 2);
    const found = `the step at ${isoTime(step * stepMs)}, with ${plural(countAt(step), 'request')}`;
    if (isCut) job.note(`left out ${found}: the log covers only part of it`);
    return isCut;
  };

  return {
    add({ time: first, againMs = 0 }, line, entries) {
      // In the hour that repeats, a request belongs with the one before it.
      const time = previous - first > againMs / 2 ? first + againMs : first;
      [earliest, latest, previous] = [Math.min(earliest, time), Math.max(latest, time), time];
      const step = Math.floor(time / stepMs);
      reach.fromMs = Math.min(reach.fromMs, time - step * stepMs);
      reach.toMs = Math.max(reach.toMs, time - step * stepMs);
      if (!placeOf.has(step)) {
        if (times.length >= LIMITS.steps)
          throw job.refuse(`there are too many steps. ${SPAN_LIMITS}: give a longer --step`, line);
        placeOf.set(step, times.push(time) - 1);
        lines.push(line);
        for (const list of lists) list.push(0);
      }
      const place = placeOf.get(step)!;
      counts[place]!++;
      for (const { column, amount } of entries) {
        if (!amount) continue;
        const { point, comma, count } = sums.get(column)!;
        point[place]! += amount.point;
        comma[place]! += amount.comma;
        count[place]!++;
      }
    },
    requireSpan: () => requireSpan(job, inOrder(times, lines), stepMs),
    finish(decimal) {
      const rows = inOrder(times, lines);
      requireSpan(job, rows, stepMs);
      const found = `its requests do not span two steps of ${formatDuration(stepMs)}`;
      if (times.length < 2) throw job.refuse(`${found}. Give a longer log, or a shorter --step`);
      let [from, to] = [Math.floor(earliest / stepMs), Math.floor(latest / stepMs)];
      if (to - from > 1 && isPartial(from, from + 1, earliest - from * stepMs - reach.fromMs)) from++;
      if (to - from > 1 && isPartial(to, to - 1, to * stepMs + reach.toMs - latest)) to--;

      const empty = job.options.gaps === 'missing' ? NaN : 0;
      const [before, silentMs] = widestGap(rows.times);
      if (job.options.gaps === undefined && silentMs >= DAY_MS) {
        const silence = `the log is silent for ${Math.floor(silentMs / HOUR_MS)}h after ${isoTime(rows.times[before]!)}`;
        job.note(`${silence}, which counts as no demand. If part of the log is lost, give --gaps missing`);
      }
      const valueAt = ({ is, columns }: Role, step: number): number => {
        const total = columns.reduce((sum, one) => sum + at(sums.get(one)![decimal], step), 0);
        if (is !== 'demand') return total / Math.max(...columns.map((one) => at(sums.get(one)!.count, step)));
        return countAt(step) ? (columns.length > 0 ? total : countAt(step)) / (stepMs / SECOND_MS) : empty;
      };
      const steps = new Float64Array(to - from + 1).map((_, i) => from + i);
      const signals = roles.map((role) => ({ ...role, values: steps.map((step) => valueAt(role, step)) }));
      return { start: from * stepMs, stepMs, signals };
    },
  };
}
