import { isPrescaleError, type SizingOptions } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import { readYaml } from '../config/yaml-file.js';
import { fileError } from '../input-errors.js';

/** Reads and checks a YAML list of known events, written as under a workload's `events`. */
export async function readEvents(file: string, timezone: string | undefined): Promise<SizingOptions['events']> {
  const yaml = await readYaml(file);
  const events = yaml.data as SizingOptions['events'];
  try {
    resolveSizing({ events, timezone });
    return events;
  } catch (error) {
    if (!isPrescaleError(error) || !error.path) throw error;
    throw fileError(file, yaml.lineOf(error.path.slice(1)), error.message);
  }
}
