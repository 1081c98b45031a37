import { checkOptions, type MetricSource, optionError, type Schema, type SignalKind } from '@prescale/core';
import type { WorkloadOptions } from '@prescale/core/controller';
import { leadSchema, linkProperties, loopSchema, sizingSchema } from '@prescale/core/internal';
import { checkOptionsExcept } from '../../shared/options.js';
import { checkKubeConfig, type KubeConfigLike, nameSchema } from '../client/options.js';
import { hpa, type HpaOptions } from '../hpa/hpa.js';
import { apiVersionSchema, kindSchema, type ScaleTargetRef } from '../objects/scale-target.js';
import { BUILT_IN_KINDS } from '../targets/kinds.js';

/** Which series are one workload's: `labels`, or else a `query`. It fits the options of `prometheus`. */
export interface SeriesSelection {
  /** They always name the workload's namespace. A value that starts with `=~` is a regular expression. */
  labels?: Readonly<Record<string, string>>;
  /** The team's own query. Only with `allowQueries`. */
  query?: string;
  /** What that query measures. */
  kind?: SignalKind;
}

/** A source that teams may name. Its address and credentials stay with the operator. */
export interface OfferedSource {
  /** Makes the source of one workload. What it throws is shown to that workload's team. */
  create(selection: SeriesSelection): MetricSource;
  /** The label that holds a series' namespace. Default: `namespace`. */
  namespaceLabel?: string;
  /** The label that holds the name of its pod. Default: `pod`. */
  podLabel?: string;
  /** Whether the series are those of the target's own pods. If not, a team has to give labels. Default: true. */
  selectsPods?: boolean;
  /** Lets teams write a query, which can read the series of any namespace. Default: false. */
  allowQueries?: boolean;
}

/** What the teams of one namespace may ask for. */
export interface Offer {
  /** The pools that they may join. Default: none. */
  pools?: readonly string[];
  /** The budgets that they may join. Default: none. */
  budgets?: readonly string[];
  /** The highest priority that they may take. Default: that of `defaults`, or 0. */
  maxPriority?: number;
}

/** What a discovered workload has unless its annotations say otherwise. */
export interface DiscoveryDefaults extends Partial<
  Omit<
    WorkloadOptions,
    'name' | 'backend' | 'demand' | 'demands' | 'servers' | 'sides' | 'objective' | 'capacityPerReplica' | 'drainTime'
  >
> {
  /** The name of one of the `sources`. Default: the only one. */
  source?: string;
}

/** The options of `discover`. */
export interface DiscoveryOptions {
  /** Where to look. */
  namespaces: readonly string[];
  /** The sources that teams may name. */
  sources: Readonly<Record<string, OfferedSource>>;
  /** What a workload has unless its annotations say otherwise. Default: as for any workload. */
  defaults?: DiscoveryDefaults;
  /** The kinds that may be annotated, beside HPAs. Default: Deployments and StatefulSets. */
  kinds?: readonly Omit<ScaleTargetRef, 'name'>[];
  /** By namespace: the pools, budgets and priorities that its teams may ask for. Default: none. */
  offers?: Readonly<Record<string, Offer>>;
  /** How the floor of each HPA falls. Default: as for `hpa`. */
  hpa?: Pick<HpaOptions, 'stepDownPercent' | 'stepDownEvery'>;
  /** Takes secrets out of a message before it becomes a Kubernetes Event. Default: it has none. */
  conceal?: (message: string) => string;
  /** The host's own `KubeConfig`. Default: as for `hpa`. */
  kubeConfig?: KubeConfigLike;
}

const DEFAULT_KINDS: NonNullable<DiscoveryOptions['kinds']> = [{ kind: 'Deployment' }, { kind: 'StatefulSet' }];

const object = (description: string, properties: Schema['properties'], required?: string[]): Schema => ({
  ...{ type: 'object', description, additionalProperties: false, properties },
  ...(required && { required }),
});
const names = (description: string): Schema => ({ type: 'array', description, items: { type: 'string' } });
const label = (description: string): Schema => ({
  ...{ type: 'string', description },
  ...{ pattern: '^[A-Za-z_][A-Za-z0-9_]*$', patternHint: 'the name of a label' },
});
const { interval, timeout, saveEvery, mode } = loopSchema.properties;
const { stepDownPercent, stepDownEvery } = hpa.schema.properties!;

export const discoverySchema: Schema = object(
  'Scales the HPAs and targets that their teams have annotated',
  {
    namespaces: { type: 'array', minItems: 1, items: nameSchema('A namespace'), description: 'Where to look' },
    sources: {
      type: 'object',
      minProperties: 1,
      description: 'The sources that teams may name',
      additionalProperties: object('A source that teams may name', {
        namespaceLabel: label(
          "The label that holds a series' namespace. Default: namespace, or in a file the preset's own",
        ),
        podLabel: label("The label that holds the name of a series' pod. Default: pod, or in a file the preset's own"),
        selectsPods: {
          type: 'boolean',
          description:
            "Whether the series are those of the target's own pods. Default: true, but in a file false for the preset endpoint-picker",
        },
        allowQueries: { type: 'boolean', description: 'Lets teams write a query, which can read any namespace' },
      }),
    },
    defaults: object('What a workload has unless its annotations say otherwise', {
      source: { type: 'string', description: 'The name of one of the sources. Default: the only one' },
      ...{ interval, timeout, saveEvery, mode, ...sizingSchema.properties, lead: leadSchema, ...linkProperties },
    }),
    kinds: {
      type: 'array',
      description: 'The kinds that may be annotated, beside HPAs. Default: Deployments and StatefulSets',
      items: object('A kind', { kind: kindSchema('As in a manifest'), apiVersion: apiVersionSchema }, ['kind']),
    },
    offers: {
      type: 'object',
      description: 'By namespace: what its teams may ask for',
      additionalProperties: object('What the teams of one namespace may ask for', {
        pools: names('The pools that they may join'),
        budgets: names('The budgets that they may join'),
        maxPriority: { type: 'integer', description: 'The highest priority that they may take' },
      }),
    },
    hpa: object('How the floor of each HPA falls', {
      stepDownPercent: stepDownPercent!,
      stepDownEvery: stepDownEvery!,
    }),
  },
  ['namespaces', 'sources'],
);

export function checkDiscoveryOptions(options: DiscoveryOptions): void {
  checkOptionsExcept(
    ['kubeConfig', 'conceal', 'sources', 'defaults'],
    { ...discoverySchema, required: ['namespaces'] },
    options,
  );
  checkKubeConfig(options.kubeConfig);
  const { namespaces, sources = {}, defaults = {}, offers = {} } = options;
  const plainSources = Object.entries(sources).map(([name, source]) => {
    if (typeof source?.create !== 'function') throw optionError(['sources', name, 'create'], 'must be a function');
    return [name, { ...source, create: undefined }] as const;
  });
  const plainDefaults = { ...defaults, predictor: undefined, stages: undefined };
  checkOptions(discoverySchema, { namespaces, sources: Object.fromEntries(plainSources), defaults: plainDefaults });

  if (defaults.source !== undefined && !Object.hasOwn(sources, defaults.source))
    throw optionError(['defaults', 'source'], `must name one of the sources: ${Object.keys(sources).join(', ')}`);
  const stray = Object.keys(offers).find((namespace) => !namespaces.includes(namespace));
  if (stray) throw optionError(['offers', stray], 'is not one of the namespaces');
  kindsOf(options);
}

/** The kinds to watch beside HPAs, each with its API version. */
export function kindsOf({ kinds = DEFAULT_KINDS }: DiscoveryOptions): { kind: string; apiVersion: string }[] {
  return kinds.map(({ kind, apiVersion = BUILT_IN_KINDS.get(kind)?.apiVersion }, i) => {
    // It copies the annotations of its Deployment, which would undo each change.
    if (kind === 'ReplicaSet') throw optionError(['kinds', i, 'kind'], 'cannot be ReplicaSet: annotate its Deployment');
    if (!apiVersion) throw optionError(['kinds', i, 'apiVersion'], 'is required for a custom kind');
    return { kind, apiVersion };
  });
}
