import type { Simulation } from '@prescale/core/simulate';
import { isoTime } from '../text/format.js';

const HEADER = 'timestamp,demand,forecast,upper,burst,desired,ready\n';
const CHUNK_LENGTH = 1 << 16;

/** The text of the decisions file, in pieces. */
export function* decisionsCsv({ setup: { trace }, prescale }: Simulation): Generator<string> {
  const { forecast, upper, burst, desired, ready } = prescale;
  let chunk = HEADER;
  for (let t = 0; t < desired.length; t++) {
    const numbers = [trace.values[t]!, round(forecast[t]!), round(upper[t]!), burst[t]!, desired[t]!, ready[t]!];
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
