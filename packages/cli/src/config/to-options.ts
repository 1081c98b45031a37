import type { MetricSource, OptionPath, Stage } from '@prescale/core';
import type { PoolOptions, WorkloadOptions } from '@prescale/core/controller';
import { mapValues } from '../map-values.js';
import { type Choice, createChoice } from './choices.js';
import { createPredictor } from './create-predictor.js';
import { BACKENDS, PACKERS, SOURCES, STAGES } from './plugins.js';
import type { PoolConfig, WorkloadConfig } from './schema.js';

/**
 * A workload's options, with its plugins made and none started. Relative file paths are taken from `folder`. The
 * warnings are of side signals that its model was trained on, and that it does not read.
 */
export function toWorkload(config: WorkloadConfig, folder: string): { options: WorkloadOptions; warnings: string[] } {
  const createSource = (choice: Choice, path: OptionPath): MetricSource => createChoice(SOURCES, choice, path, folder);
  const createSides = (sides: WorkloadConfig['sides'], path: OptionPath): Record<string, MetricSource> | undefined =>
    sides && mapValues(sides, (side, name) => createSource(side, [...path, 'sides', name]));

  const { demand, demands, sides, backend, stages, ...plain } = config;
  const { predictor, warnings } = createPredictor(config, folder);
  const options = {
    ...plain,
    backend: createChoice(BACKENDS, backend, ['backend'], folder),
    demand: demand && createSource(demand, ['demand']),
    sides: createSides(sides, []),
    demands:
      demands &&
      mapValues(demands, (one, name) => ({
        ...one,
        source: createSource(one.source, ['demands', name, 'source']),
        sides: createSides(one.sides, ['demands', name]),
      })),
    predictor,
    stages: createStages(stages, folder),
  };
  return { options, warnings };
}

/** The same for a pool. */
export function toPool(
  { backend, packer = { clusterPacker: {} }, stages, ...plain }: PoolConfig,
  folder: string,
): PoolOptions {
  return {
    ...plain,
    backend: createChoice(BACKENDS, backend, ['backend'], folder),
    packer: createChoice(PACKERS, packer, ['packer'], folder),
    stages: createStages(stages, folder),
  };
}

function createStages(stages: readonly Choice[] | undefined, folder: string): Stage[] | undefined {
  return stages?.map((choice, i) => createChoice(STAGES, choice, ['stages', i], folder));
}
