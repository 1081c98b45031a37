import type { PrescaleRun, Trace } from '@prescale/core/simulate';
import { isoTime } from '../text/format.js';

const CHUNK_LENGTH = 1 << 16;

/** The text of the decisions file, in pieces. `more` are further columns of figures that were worked out. */
export function* decisionsCsv(
  trace: Trace,
  { forecast, upper, burst, desired, ready }: Omit<PrescaleRun, 'score'>,
  more: Readonly<Record<string, Float64Array>> = {},
): Generator<string> {
  let chunk = `${['timestamp,demand,forecast,upper,burst,desired,ready', ...Object.keys(more)].join(',')}\n`;
  for (let t = 0; t < desired.length; t++) {
    const numbers = [trace.values[t]!, round(forecast[t]!), round(upper[t]!), burst[t]!, desired[t]!, ready[t]!];
    numbers.push(...Object.values(more).map((column) => round(column[t]!)));
    const cells = numbers.map((number) => (Number.isNaN(number) ? '' : number));
    chunk += `${isoTime(trace.start + t * trace.stepMs)},${cells.join(',')}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}

// Forecasts come from 32-bit histories, so further digits are noise.
function round(value: number): number {
  return Number(value.toPrecision(7));
}
