import { dirname } from 'node:path';
import { optionError, systemClock } from '@prescale/core';
import { sizingSchema } from '@prescale/core/internal';
import { chooseName } from '../../choose-name.js';
import { type Configuration, readConfig } from '../../config/read-config.js';
import { fileError } from '../../input-errors.js';
import type { WorkloadConfig } from '../../config/schema.js';
import { flagError } from '../../input-errors.js';
import { FLEET_FLAGS, type LiveFlags } from '../../live/flags.js';
import { queryOf } from '../../live/queries.js';
import { NO_SERVERS, readHistory } from '../../live/read-history.js';
import { readObserved } from '../../live/read-observed.js';
import { spanOf } from '../../live/span.js';
import { rangeOf, trim } from '../../live/trim.js';
import type { Defaults } from '../settings.js';
import type { Input, Written } from './input.js';

/** One demand of a workload in a configuration file, with that workload's settings. The file may be `read` already. */
export async function workloadInput(file: string, flags: LiveFlags, read?: Configuration): Promise<Input> {
  const configuration = read ?? (await readConfig(file));
  const { config, modules, secrets } = configuration;
  const [folder, names] = [dirname(file), config.workloads.map(({ name }) => name)];
  if (names.length === 0)
    throw fileError(file, undefined, 'it lists no workloads, and a backtest reads no annotations');
  const index = names.indexOf(chooseName('--workload', flags.workload, names));
  const workload = config.workloads[index]!;
  // A loop would check this, and more that a backtest can do without, such as the capacity.
  configuration.locating(() => {
    if (Boolean(workload.demand) !== Boolean(workload.demands)) return;
    throw optionError(['workloads', index], 'must have either demand, for one source, or demands, for several');
  });
  const { options } = configuration.workloads.get(workload.name)!;
  const demands = Object.keys(workload.demands ?? { demand: true });
  const name = chooseName('--demand', flags.demand, demands);
  const demand = workload.demands?.[name] ?? { ...workload, source: workload.demand! };
  const { source, servers, sides = {} } = options.demands?.[name] ?? { ...options, source: options.demand! };
  const label = workload.demands ? `${workload.name}: ${name}` : workload.name;

  return {
    source,
    query: queryOf(source),
    defaults: {
      ...defaultsOf(workload),
      capacityPerReplica: demand.capacityPerReplica,
      ...demand.objective,
      tiers: options.backend.tiers,
      hasPrices: hasTiers(configuration),
    },
    configured: { modules, predictor: workload.predictor, stages: workload.stages },
    secrets,
    written: { ...writtenOf(configuration, index), demand: name, folder },
    files: [...configuration.files.keys()].map((path) => ['configuration and what it reads', path]),

    async read(reading, feedback, limits) {
      if (demands.length > 1) feedback.warn(`only the demand ${name} is replayed. Live, the largest need wins`);
      const replayed = reading.withTokens ? (source.arrivals ?? source) : source;
      if (replayed.history) {
        if (flags.state !== undefined) throw flagError('--state is for a source with no history of its own');
        const signals = { demand: source, servers, sides, choice: demand.source, folder, secrets };
        const stepped = { step: workload.interval, ...reading };
        return { ...(await readHistory(signals, flags, stepped, feedback, limits)), label };
      }
      if (reading.withTokens) throw flagError(NO_SERVERS);
      const unusable =
        Object.entries(FLEET_FLAGS).find(([key]) => key in flags)?.[1].name ?? (reading.step && '--step');
      if (unusable) throw flagError(`${unusable} needs a source with a history of its own`);
      const observed = await readObserved(file, configuration, workload.name, flags.state, feedback.warn);
      chooseName('the demand in the snapshot', name, Object.keys(observed));
      const range = (flags.since ?? flags.until) ? spanOf(flags, reading, systemClock.now()) : rangeOf(observed[name]!);
      const advice = 'Its source has no history, so let prescale run observe it for some days, in mode shadow';
      return { trace: trim(observed[name]!, range, reading.gaps, advice), label, recorded: {} };
    },
  };
}

export const hasTiers = ({ scaled: { workloads, pools = [] } }: Configuration): boolean =>
  [...workloads, ...pools].some(({ backend }) => backend.tiers);

function defaultsOf(workload: WorkloadConfig): Defaults {
  const { backend, gpusPerReplica } = workload;
  const { namespace, name } = (backend.hpa ?? {}) as Readonly<Record<string, string>>;
  return {
    ...Object.fromEntries(
      Object.entries(workload).filter(([key]) => key in sizingSchema.properties && key !== 'events'),
    ),
    gpusPerReplica,
    ...(backend.hpa ? { hpa: `${namespace}/${name}` } : { alone: true }),
    knownEvents: workload.events,
  };
}

/** The workload comes with its pool and its budget, without which it would not load. */
function writtenOf({ config, written }: Configuration, index: number): Omit<Written, 'folder'> {
  const { pool, budget } = config.workloads[index]!;
  return {
    plugins: written.plugins,
    workload: written.workloads[index]!,
    pools: pool === undefined ? undefined : written.pools?.filter((_, i) => config.pools![i]!.name === pool),
    budgets: budget === undefined ? undefined : written.budgets?.filter((_, i) => config.budgets![i]!.name === budget),
  };
}
