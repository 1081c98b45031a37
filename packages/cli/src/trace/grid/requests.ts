import { DAY_MS, formatDuration, HOUR_MS, MINUTE_MS, parseDuration, SECOND_MS } from '@prescale/core';
import { isoTime, plural } from '../../text/format.js';
import type { Job } from '../job.js';
import { LIMITS } from '../limits.js';
import type { Decimal } from '../options.js';
import { inOrder, type Sink, type Slots } from './sink.js';
import { requireSpan, SPAN_LIMITS, widestGap } from './span.js';

/** The sink of a log. It keeps sums for each step, so its memory does not grow with the requests. */
export function requestSink(job: Job, roles: Slots): Sink {
  const stepMs = job.options.step === undefined ? MINUTE_MS : parseDuration(job.options.step);
  // Each list has a place for each step with a request, in the order in which they came.
  const placeOf = new Map<number, number>();
  const [times, lines, counts]: [number[], number[], number[]] = [[], [], []];
  const sums = roles.flat().map((): Record<Decimal | 'count', number[]> => ({ point: [], comma: [], count: [] }));
  const lists = [counts, ...sums.flatMap((sum) => Object.values(sum))];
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
      for (const { slot, amount } of entries) {
        if (!amount) continue;
        sums[slot]!.point[place]! += amount.point;
        sums[slot]!.comma[place]! += amount.comma;
        sums[slot]!.count[place]!++;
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
      const columns = roles.map((parts, role) =>
        new Float64Array(to - from + 1).map((_, i) => {
          const total = parts.reduce((sum, slot) => sum + at(sums[slot]![decimal], from + i), 0);
          if (role > 0) return total / Math.max(...parts.map((slot) => at(sums[slot]!.count, from + i)));
          return countAt(from + i) ? (parts.length > 0 ? total : countAt(from + i)) / (stepMs / SECOND_MS) : empty;
        }),
      );
      return { start: from * stepMs, stepMs, columns };
    },
  };
}
