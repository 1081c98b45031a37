import { DAY_MS, formatDuration, SECOND_MS } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import { fileError } from '../input-errors.js';
import { figure, isoTime, plural } from '../text/format.js';
import type { Row } from './row.js';

/** Nearly four years of minutes. */
const MOST_STEPS = 2_000_000;
/** At a long step a stray row from 1970 is within `MOST_STEPS`, so the span has a limit of its own. */
const MOST_DAYS = 2000;

const LIMITS = `A trace may have ${figure(MOST_STEPS)} steps and span ${figure(MOST_DAYS)} days`;

/** Puts rows, in any order, on an even grid. The step is the commonest distance between them. */
export async function toTrace(file: string, source: AsyncIterable<Row>): Promise<Trace> {
  const rows: Row[] = [];
  for await (const row of source) {
    if (rows.push(row) > MOST_STEPS) throw fileError(file, row.line, `there are too many rows. ${LIMITS}`);
  }
  if (rows.length < 2 || rows.every(({ value }) => Number.isNaN(value))) {
    const found = rows.length < 2 ? plural(rows.length, 'row') : 'no values';
    throw fileError(file, undefined, `it has ${found}. A trace needs two or more rows of timestamp,value`);
  }
  rows.sort((a, b) => a.time - b.time);

  const distances = rows.slice(1).map(({ time }, i) => time - rows[i]!.time);
  requireDistinct(file, rows, distances);
  const stepMs = commonest(distances);
  requireWithinLimits(file, rows, distances, stepMs);
  requireOnGrid(file, rows, rows[distances.indexOf(stepMs)]!, stepMs);

  const start = rows[0]!.time;
  const column = (valueOf: (row: Row) => number): Float64Array => {
    const values = new Float64Array((rows.at(-1)!.time - start) / stepMs + 1).fill(NaN);
    for (const row of rows) values[(row.time - start) / stepMs] = valueOf(row);
    return values;
  };
  const sides = Object.keys(rows[0]!.sides ?? {}).map((name) => [name, column((row) => row.sides![name]!)] as const);
  const trace = { start, stepMs, values: column(({ value }) => value) };
  return sides.length === 0 ? trace : { ...trace, sides: Object.fromEntries(sides) };
}

function commonest(distances: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const distance of distances) counts.set(distance, (counts.get(distance) ?? 0) + 1);
  return [...counts].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || a - b)[0]![0];
}

function requireDistinct(file: string, rows: readonly Row[], distances: readonly number[]): void {
  const i = distances.indexOf(0);
  if (i === -1) return;
  const { time, line } = rows[i]!;
  const valid = 'Each time must appear once. If the clocks changed there, write the times with their offsets';
  throw fileError(file, rows[i + 1]!.line, `${isoTime(time)} is also on line ${line}. ${valid}`);
}

function requireWithinLimits(file: string, rows: readonly Row[], distances: readonly number[], stepMs: number): void {
  const spanMs = rows.at(-1)!.time - rows[0]!.time;
  if (spanMs / stepMs < MOST_STEPS && spanMs <= MOST_DAYS * DAY_MS) return;

  const widest = distances.reduce((best, distance, i) => (distance > distances[best]! ? i : best), 0);
  if (distances[widest]! < spanMs / 2) {
    const span = `it spans ${formatDuration(spanMs)} at a step of ${formatDuration(stepMs)}`;
    throw fileError(file, undefined, `${span}. ${LIMITS}`);
  }
  // The stray is on the side of the gap that has fewer rows.
  const { time, line } = rows[widest + 1 <= rows.length / 2 ? widest : widest + 1]!;
  const distance = plural(Math.round(distances[widest]! / DAY_MS), 'day');
  throw fileError(file, line, `${isoTime(time)} is ${distance} from the other rows: correct or remove it. ${LIMITS}`);
}

function requireOnGrid(file: string, rows: readonly Row[], anchor: Row, stepMs: number): void {
  const step = formatDuration(stepMs);
  if (stepMs < SECOND_MS || stepMs > DAY_MS) {
    throw fileError(file, anchor.line, `the rows are ${step} apart. The step must be from 1s to 1d`);
  }
  const stray = rows.find(({ time }) => (time - anchor.time) % stepMs !== 0);
  if (!stray) return;
  const valid = `Times must be a whole number of steps apart, and most here are ${step} apart`;
  throw fileError(file, stray.line, `${isoTime(stray.time)} falls between two steps. ${valid}`);
}
