import { createHash } from 'node:crypto';
import type { Backend, MetricSource, OptionPath, Stage } from '@prescale/core';
import type { PoolOptions, WorkloadOptions } from '@prescale/core/controller';
import { mapValues } from '../map-values.js';
import { type Choice, createChoice } from '../plugins/choices.js';
import { createPredictor } from '../plugins/create-predictor.js';
import { BACKENDS, PACKERS, SOURCES, STAGES } from '../plugins/built-in.js';
import type { PoolConfig, WorkloadConfig } from './schema.js';
import type { Secrets } from '../secrets.js';

/**
 * A workload's options, with its plugins made and none started. Relative file paths are taken from `folder`. The
 * warnings are of side signals that its model was trained on, and that it does not read.
 */
export function toWorkload(
  config: WorkloadConfig,
  folder: string,
  secrets: Secrets,
): { options: WorkloadOptions; warnings: string[] } {
  const createSource = (choice: Choice, path: OptionPath): MetricSource =>
    withSafeId(createChoice(SOURCES, choice, path, folder), secrets);
  const createSides = (sides: WorkloadConfig['sides'], path: OptionPath): Record<string, MetricSource> | undefined =>
    sides && mapValues(sides, (side, name) => createSource(side, [...path, 'sides', name]));

  const { demand, demands, sides, backend, stages, ...plain } = config;
  const { predictor, warnings } = createPredictor(config, folder);
  const options = {
    ...plain,
    backend: withSafeEvents(createChoice(BACKENDS, backend, ['backend'], folder), secrets),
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
  secrets: Secrets,
): PoolOptions {
  return {
    ...plain,
    backend: withSafeEvents(createChoice(BACKENDS, backend, ['backend'], folder), secrets),
    packer: createChoice(PACKERS, packer, ['packer'], folder),
    stages: createStages(stages, folder),
  };
}

function createStages(stages: readonly Choice[] | undefined, folder: string): Stage[] | undefined {
  return stages?.map((choice, i) => createChoice(STAGES, choice, ['stages', i], folder));
}

/** An id goes into snapshots, and may hold a URL's path or a query that was filled in. */
function withSafeId(source: MetricSource, secrets: Secrets): MetricSource {
  const { id = '' } = source;
  if (secrets.conceal(id) === id) return source;
  return Object.assign(source, { id: createHash('sha256').update(id).digest('hex') });
}

function withSafeEvents(backend: Backend, secrets: Secrets): Backend {
  const record = backend.recordEvent?.bind(backend);
  if (record) backend.recordEvent = (event, context) => record(secrets.concealIn(event), context);
  return backend;
}
