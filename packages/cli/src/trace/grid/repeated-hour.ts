import { DAY_MS } from '@prescale/core';
import { isoTime } from '../../text/format.js';
import type { Job } from '../job.js';
import { type Records, TIME } from './records.js';

/** A row whose time the wall clock shows twice. It is held at the first. */
export interface Repeated {
  readonly record: number;
  readonly againMs: number;
}

/** Moves the rows that belong to the second pass through the hour, which only their order in the file can tell. */
export function settleRepeatedHours(job: Job, records: Records, repeated: readonly Repeated[]): void {
  if (repeated.length === 0) return;
  const timeOf = (record: number): number => records.get(record, TIME);
  let [rises, falls, earliest] = [0, 0, timeOf(0)];
  for (let i = 1; i < records.length; i++) {
    if (timeOf(i) > timeOf(i - 1)) rises++;
    else if (timeOf(i) < timeOf(i - 1)) falls++;
    earliest = Math.min(earliest, timeOf(i));
  }

  const nights = new Map<number, Repeated[]>();
  for (const row of falls > rises ? repeated.toReversed() : repeated) {
    const time = timeOf(row.record);
    const night = [...nights.keys()].find((other) => Math.abs(other - time) < DAY_MS) ?? time;
    if (!nights.has(night)) nights.set(night, []);
    nights.get(night)!.push(row);
  }
  for (const [night, rows] of nights) {
    const times = rows.map(({ record }) => timeOf(record));
    const turns = [...times.keys()].filter((i) => i > 0 && times[i]! < times[i - 1]!);
    const firstAt = new Map([...times.entries()].reverse().map(([i, time]) => [time, i]));
    const opensInSecondPass = turns.length === 0 && firstAt.size === rows.length && times[0] === earliest;
    if (turns.length > 1) {
      job.note(
        `the clocks go back near ${isoTime(night)}, and the rows are out of order, so that hour's two passes may be mixed`,
      );
    }
    for (const [i, { record, againMs }] of rows.entries()) {
      const isSecond = turns.length === 1 ? i >= turns[0]! : opensInSecondPass || firstAt.get(times[i]!)! < i;
      if (isSecond) records.set(record, TIME, times[i]! + againMs);
    }
  }
}
