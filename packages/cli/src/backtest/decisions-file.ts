import { open } from 'node:fs/promises';
import { PrescaleError } from '@prescale/core';
import type { Simulation } from '@prescale/core/simulate';
import { systemReason } from '../input-errors.js';
import { isSameFile } from '../same-file.js';
import { isoTime } from '../text/format.js';

const HEADER = 'timestamp,demand,forecast,upper,burst,desired,ready\n';
const CHUNK_LENGTH = 1 << 16;

/** Opens the file before the long work, so that a bad path fails at once. The function returned fills and closes it. */
export async function openDecisions(
  file: string,
  inputs: Readonly<Record<string, string | undefined>>,
): Promise<(run: Simulation) => Promise<void>> {
  for (const [input, path] of Object.entries(inputs)) {
    if (path === undefined || !(await isSameFile(file, path))) continue;
    throw new PrescaleError('invalid-options', `--decisions must name a file other than the ${input}, not ${file}`);
  }
  const cannotWrite = (error: unknown): string => `--decisions ${file} cannot be written: ${systemReason(error)}`;
  const handle = await open(file, 'w').catch((error: unknown) => {
    throw new PrescaleError('invalid-options', cannotWrite(error));
  });

  return async (simulation) => {
    try {
      for (const chunk of chunksOf(simulation)) await handle.writeFile(chunk);
    } catch (error) {
      throw new PrescaleError('unavailable', cannotWrite(error));
    } finally {
      await handle.close();
    }
  };
}

function* chunksOf({ job: { trace }, prescale }: Simulation): Generator<string> {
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
