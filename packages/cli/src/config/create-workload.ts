import { accessSync, constants, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { createAutoscaler, type Loop, type MetricSource, optionError, type OptionPath, spill } from '@prescale/core';
import { systemReason } from '../input-errors.js';
import { createPredictor } from './create-predictor.js';
import { BACKENDS, type Plugin, SOURCES } from './plugins.js';
import { backendsIn, type Choice, type WorkloadConfig } from './schema.js';
import { within } from './within.js';

export interface Workload {
  readonly name: string;
  readonly loop: Loop;
  /** Side signals that its model was trained on, and that it does not read. */
  readonly warnings: readonly string[];
}

/** Makes a workload's loop, and starts nothing. Relative file paths are taken from `folder`. */
export function createWorkload(config: WorkloadConfig, folder: string): Workload {
  function create<Made>(plugins: Readonly<Record<string, Plugin<Made>>>, choice: Choice, path: OptionPath): Made {
    const [name, options] = Object.entries(choice)[0]!;
    const resolved = mapValues(options, (value, key) => (isPath(key, value) ? resolve(folder, value) : value));
    return within([...path, name], () => {
      const made = plugins[name]!.create(resolved as never);
      for (const [key, value] of Object.entries(resolved)) if (isPath(key, value)) requireReadable(key, value);
      return made;
    });
  }
  const createSides = (sides: WorkloadConfig['sides'], path: OptionPath): Record<string, MetricSource> | undefined =>
    sides && mapValues(sides, (side, name) => create(SOURCES, side, [...path, 'sides', name]));

  const { demand, demands, sides, backend, ...plain } = config;
  const { predictor, warnings } = createPredictor(config, folder);
  const backends = backendsIn(backend).map(({ choice, path }) => create(BACKENDS, choice, path));
  const loop = createAutoscaler({
    ...plain,
    demand: demand && create(SOURCES, demand, ['demand']),
    sides: createSides(sides, []),
    demands:
      demands &&
      mapValues(demands, (one, name) => ({
        ...one,
        source: create(SOURCES, one.source, ['demands', name, 'source']),
        sides: createSides(one.sides, ['demands', name]),
      })),
    backend: backend.spill ? spill({ ...backend.spill, backends }) : backends[0]!,
    predictor,
  });
  return { name: config.name, loop, warnings };
}

// By convention, an option that holds the path of a file to read has a name that ends in File.
function isPath(option: string, value: unknown): value is string {
  return option.endsWith('File') && typeof value === 'string';
}

function requireReadable(option: string, file: string): void {
  let code: string | undefined;
  try {
    accessSync(file, constants.R_OK);
    if (statSync(file).isDirectory()) code = 'EISDIR';
  } catch (error) {
    code = (error as NodeJS.ErrnoException).code ?? 'not a path';
  }
  // The path is left out, as it may be a token that was meant for another option.
  if (code) throw optionError([option], `must name a readable file: ${systemReason({ code })}`);
}

function mapValues<From, To>(
  object: Readonly<Record<string, From>>,
  map: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}
