import { createHash } from 'node:crypto';
import type { Backend, MetricSource, OptionPath, Stage } from '@prescale/core';
import type { PoolOptions, WorkloadOptions } from '@prescale/core/controller';
import { mapValues } from '../map-values.js';
import { PACKERS } from '../plugins/built-in.js';
import type { Catalogs } from '../plugins/catalogs.js';
import { type Choice, createChoice, type Origin } from '../plugins/choices.js';
import { createPredictor } from '../plugins/create-predictor.js';
import type { Secrets } from '../secrets.js';
import type { PoolConfig, WorkloadConfig } from './schema.js';

/**
 * A workload's options, with its plugins made and none started. The warnings are of side signals that its model was
 * trained on, and that it does not read.
 */
export function toWorkload(
  config: WorkloadConfig,
  catalogs: Catalogs,
  origin: Origin,
): { options: WorkloadOptions; warnings: string[] } {
  const createSource = (choice: Choice, path: OptionPath): MetricSource =>
    withSafeIds(createChoice(catalogs.sources, choice, path, origin), origin.secrets);
  const createSides = (sides: WorkloadConfig['sides'], path: OptionPath): Record<string, MetricSource> | undefined =>
    sides && mapValues(sides, (side, name) => createSource(side, [...path, 'sides', name]));

  const { demand, demands, servers, sides, backend, stages, ...plain } = config;
  const { predictor, lackedSides } = createPredictor(catalogs.predictors, config.predictor, ['predictor'], origin);
  const warnings = demands
    ? Object.entries(demands).flatMap(([name, one]) => lackedSides(one.sides, `the demand ${name}`))
    : lackedSides(sides, 'the workload');
  const options = {
    ...plain,
    backend: createBackend(backend, catalogs, origin),
    demand: demand && createSource(demand, ['demand']),
    servers: servers && createSource(servers, ['servers']),
    sides: createSides(sides, []),
    demands:
      demands &&
      mapValues(demands, (one, name) => ({
        ...one,
        source: createSource(one.source, ['demands', name, 'source']),
        servers: one.servers && createSource(one.servers, ['demands', name, 'servers']),
        sides: createSides(one.sides, ['demands', name]),
      })),
    predictor,
    stages: createStages(stages, catalogs, origin),
  };
  return { options, warnings };
}

/** The same for a pool. */
export function toPool(
  { backend, packer = { clusterPacker: {} }, stages, ...plain }: PoolConfig,
  catalogs: Catalogs,
  origin: Origin,
): PoolOptions {
  return {
    ...plain,
    backend: createBackend(backend, catalogs, origin),
    packer: createChoice(PACKERS, packer, ['packer'], origin),
    stages: createStages(stages, catalogs, origin),
  };
}

function createStages(stages: readonly Choice[] | undefined, catalogs: Catalogs, origin: Origin): Stage[] | undefined {
  return stages?.map((choice, i) => createChoice(catalogs.stages, choice, ['stages', i], origin));
}

/** An id goes into snapshots, and may hold a URL's path or a query that was filled in. */
export function withSafeIds(source: MetricSource, secrets: Secrets): MetricSource {
  for (const one of new Set([source, source.arrivals ?? source])) {
    const { id = '' } = one;
    if (secrets.conceal(id) === id) continue;
    Object.defineProperty(one, 'id', { value: createHash('sha256').update(id).digest('hex'), enumerable: true });
  }
  return source;
}

function createBackend(choice: Choice, catalogs: Catalogs, origin: Origin): Backend {
  const backend = createChoice(catalogs.backends, choice, ['backend'], origin);
  for (const { servers } of backend.tiers?.terms ?? []) if (servers) withSafeIds(servers, origin.secrets);
  const record = backend.recordEvent?.bind(backend);
  if (record) backend.recordEvent = (event, context) => record(origin.secrets.concealIn(event), context);
  return backend;
}
