import type { LatencyLimits } from '../contracts/servers.js';
import { type MetricSource, SIGNAL_KINDS } from '../contracts/source.js';
import type { OptionPath } from '../errors.js';
import { type Duration, parseDuration } from '../time/duration.js';
import { checkOptions, optionError } from './check-options.js';
import { limitsOf, type Objective, objectiveSchema } from './objective-options.js';
import { requireMethods } from './require-methods.js';
import { durationSchema, type Schema } from './schema.js';

/** One thing that a workload must keep up with. */
export interface DemandOptions {
  /** Where it is read. */
  source: MetricSource;
  /** What one replica serves at 100%, in the source's unit. For a backlog: the items that it finishes in a second. */
  capacityPerReplica?: number;
  /** The latency that a request is owed, in place of `capacityPerReplica`, which is then learned. */
  objective?: Objective;
  /** With an `objective`: the source of the replicas' own reports. Default: the demand's. */
  servers?: MetricSource;
  /** For a backlog: how soon it should be cleared. Default: the lead. */
  drainTime?: Duration;
  /** Other signals, by name, that inform the forecast and never size. Default: none. */
  sides?: Record<string, MetricSource>;
}

/** Either `demands`, by name, or for a single one `demand` with its settings beside it. */
export interface DemandsOptions extends Partial<Omit<DemandOptions, 'source'>> {
  /** The source of the only demand. It needs `capacityPerReplica` or an `objective` beside it. */
  demand?: MetricSource;
  /** Several demands, by name, in place of `demand`. The largest need wins. */
  demands?: Record<string, DemandOptions>;
}

/** One demand's options, checked. */
export interface DemandSpec {
  name: string;
  source: MetricSource;
  /** `Infinity` with an objective. */
  capacityPerReplica: number;
  objective: LatencyLimits | undefined;
  drainTimeMs: number | undefined;
  sides: Record<string, MetricSource>;
}

/** The JSON Schemas of `DemandsOptions`' keys, given the schema of a source. */
export function demandsProperties(source: Schema = { type: 'object' }): Record<string, Schema> {
  const settings = {
    capacityPerReplica: {
      type: 'number',
      exclusiveMinimum: 0,
      description: "What one replica serves at 100%, in the source's unit. For a backlog, items a second",
    },
    objective: objectiveSchema,
    servers: {
      ...source,
      description: "With an objective: the source of the replicas' own reports. Default: the demand's",
    },
    drainTime: durationSchema('How soon a backlog should be cleared. Default: the lead', '1s', '7d'),
    sides: {
      type: 'object',
      additionalProperties: source,
      description: 'Other signals, by name, that inform the forecast and never size. Default: none',
    },
  } as const;
  const demand: Schema = {
    type: 'object',
    additionalProperties: false,
    required: ['source'],
    properties: { source: { ...source, description: 'Where it is read' }, ...settings },
  };
  return {
    demand: { ...source, description: 'The source of the only demand' },
    ...settings,
    demands: {
      type: 'object',
      minProperties: 1,
      additionalProperties: demand,
      description: 'Several demands, by name, in place of demand. The largest need wins',
    },
  };
}

export function resolveDemands(options: DemandsOptions): DemandSpec[] {
  const { demand, demands, ...settings } = options;
  const schema: Schema = { type: 'object', additionalProperties: false, properties: demandsProperties() };
  checkOptions(schema, options);

  if (!demands) {
    if (!demand) throw optionError(['demand'], 'is required: one source, or else several under demands');
    return [resolveDemand('demand', { source: demand, ...settings }, [], 'demand')];
  }
  const stray = Object.entries({ demand, ...settings }).find(([, value]) => value !== undefined);
  if (stray) throw optionError([stray[0]], 'cannot stand beside demands: move it into one of them');
  requireDistinctFromSides(Object.keys(demands));
  return Object.entries(demands).map(([name, one]) => resolveDemand(name, one, ['demands', name], 'source'));
}

/** The history of a side signal is kept as `DEMAND/SIDE`. */
function requireDistinctFromSides(names: readonly string[]): void {
  for (const name of names) {
    const other = names.find((one) => name.startsWith(`${one}/`));
    if (other !== undefined)
      throw optionError(['demands', name], `must have another name: this one is for a side signal of ${other}`);
  }
}

function resolveDemand(name: string, options: DemandOptions, path: OptionPath, sourceKey: string): DemandSpec {
  const { source, capacityPerReplica, objective, drainTime, sides = {} } = options;
  requireMethods([...path, sourceKey], source, 'a metric source', ['read']);
  if (!SIGNAL_KINDS.includes(source.kind)) {
    throw optionError([...path, sourceKey, 'kind'], `must be one of ${SIGNAL_KINDS.join(', ')}`);
  }
  for (const [side, its] of Object.entries(sides)) {
    requireMethods([...path, 'sides', side], its, 'a metric source', ['read']);
  }
  if (drainTime && source.kind !== 'backlog') {
    throw optionError([...path, 'drainTime'], `is only for a source of kind backlog, and this one is ${source.kind}`);
  }
  const drainTimeMs = drainTime ? parseDuration(drainTime) : undefined;
  if (objective) {
    const arrivals = arrivalsFor(options, path, sourceKey);
    return { name, source: arrivals, capacityPerReplica: Infinity, objective: limitsOf(objective), drainTimeMs, sides };
  }
  if (options.servers) throw optionError([...path, 'servers'], 'is only for a demand with an objective');
  if (capacityPerReplica === undefined)
    throw optionError([...path, 'capacityPerReplica'], 'is required, or else an objective to learn it for');
  return { name, source, capacityPerReplica, objective: undefined, drainTimeMs, sides };
}

/** Under an objective the requests that arrive are forecast, as all else grows when the replicas fall behind. */
function arrivalsFor(
  { source, servers, capacityPerReplica }: DemandOptions,
  path: OptionPath,
  key: string,
): MetricSource {
  if (capacityPerReplica !== undefined)
    throw optionError([...path, 'capacityPerReplica'], 'cannot stand beside an objective, which learns it');
  const { arrivals = source } = source;
  if (arrivals.kind !== 'arrivals') {
    const problem = `must measure the requests a second that arrive, for an objective, and this one is ${arrivals.kind}`;
    throw optionError([...path, key], problem);
  }
  requireServers([...path, servers ? 'servers' : key], servers ?? source);
  return arrivals;
}

export function requireServers(path: OptionPath, source: MetricSource): void {
  if (typeof source?.readServers === 'function') return;
  const remedy = 'Use the preset for your server, as the demand or beside it as servers, or a source with readServers';
  throw optionError(path, `does not report the servers' latency, which an objective needs. ${remedy}`);
}
