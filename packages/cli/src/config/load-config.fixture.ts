import { createController } from '@prescale/core/controller';
import { readConfig } from './read-config.js';

/** Reads a configuration file and makes its loops, which check the rest of their options. It starts nothing. */
export async function loadConfig(file: string) {
  const { scaled, locating, config } = await readConfig(file);
  return { controller: locating(() => createController(scaled)), config };
}
