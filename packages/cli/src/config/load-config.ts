import { type Controller, createController } from '@prescale/core/controller';
import { type Configuration, readConfig } from './read-config.js';

export interface Loaded extends Pick<Configuration, 'config' | 'store' | 'ownership' | 'secrets'> {
  /** It has neither the store nor the ownership. */
  readonly controller: Controller;
  /** What is worth saying of each workload at the start, by its name. */
  readonly warnings: ReadonlyMap<string, readonly string[]>;
}

/** Reads and checks a whole configuration file, and makes its loops. It starts nothing and contacts nothing. */
export async function loadConfig(file: string): Promise<Loaded> {
  const { scaled, locating, workloads, config, store, ownership, secrets } = await readConfig(file);
  const controller = locating(() => createController(scaled));
  const warnings = new Map([...workloads].map(([name, made]) => [name, made.warnings ?? []]));
  return { controller, warnings, config, store, ownership, secrets };
}
