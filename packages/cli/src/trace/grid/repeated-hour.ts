import { DAY_MS } from '@prescale/core';
import { isoTime } from '../../text/format.js';
import type { Job } from '../job.js';

/**
 * Moves the rows that belong to the second pass through the hour, which only their order in the file can tell.
 * `repeated` has the rows whose time the wall clock shows twice, and how much later the second is.
 */
export function settleRepeatedHours(job: Job, all: number[], repeated: ReadonlyMap<number, number>): void {
  const trend = all.reduce((sum, time, i) => sum + Math.sign(time - (all[i - 1] ?? time)), 0);
  const earliest = all.reduce((a, b) => Math.min(a, b), Infinity);
  for (let left = trend < 0 ? [...repeated.keys()].reverse() : [...repeated.keys()]; left.length > 0;) {
    const night = all[left[0]!]!;
    const rows = left.filter((row) => Math.abs(all[row]! - night) < DAY_MS);
    left = left.filter((row) => Math.abs(all[row]! - night) >= DAY_MS);
    const times = rows.map((row) => all[row]!);
    const turns = [...times.keys()].filter((i) => times[i]! < times[i - 1]!);
    const firstAt = new Map([...times.entries()].reverse().map(([i, time]) => [time, i]));
    const opensInSecondPass = turns.length === 0 && firstAt.size === rows.length && night === earliest;
    const doubt = "the rows are out of order, so that hour's two passes may be mixed";
    if (turns.length > 1) job.note(`the clocks go back near ${isoTime(night)}, and ${doubt}`);
    for (const [i, row] of rows.entries()) {
      const isSecond = turns.length === 1 ? i >= turns[0]! : opensInSecondPass || firstAt.get(times[i]!)! < i;
      if (isSecond) all[row]! += repeated.get(row)!;
    }
  }
}
