import { resolve } from 'node:path';
import { createAutoscaler, type Loop, type MetricSource, type OptionPath } from '@prescale/core';
import { PREDICTORS } from '../predictors.js';
import { BACKENDS, type Plugin, SOURCES } from './plugins.js';
import type { Choice, WorkloadConfig } from './schema.js';
import { within } from './within.js';

/** Makes a workload's loop, and starts nothing. Relative file paths are taken from `folder`. */
export function createWorkload(config: WorkloadConfig, folder: string): Loop {
  function create<Made>(plugins: Readonly<Record<string, Plugin<Made>>>, choice: Choice, path: OptionPath): Made {
    const [name, options] = Object.entries(choice)[0]!;
    // By convention, an option that holds a path has a name that ends in File.
    const resolved = mapValues(options, (value, key) =>
      key.endsWith('File') && typeof value === 'string' ? resolve(folder, value) : value,
    );
    return within([...path, name], () => plugins[name]!.create(resolved as never));
  }
  const createSides = (sides: WorkloadConfig['sides'], path: OptionPath): Record<string, MetricSource> | undefined =>
    sides && mapValues(sides, (side, name) => create(SOURCES, side, [...path, 'sides', name]));

  const { demand, demands, sides, backend, predictor = 'auto', ...plain } = config;
  return createAutoscaler({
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
    backend: create(BACKENDS, backend, ['backend']),
    predictor: PREDICTORS[predictor]!(),
  });
}

function mapValues<From, To>(
  object: Readonly<Record<string, From>>,
  map: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}
