import { discover, type Discovery, type OfferedSource } from '@prescale/backends/kubernetes';
import { prometheus, type PrometheusPreset } from '@prescale/backends/prometheus';
import { optionError, type OptionPath } from '@prescale/core';
import { withinOption } from '@prescale/core/internal';
import { mapValues } from '../map-values.js';
import type { Catalogs } from '../plugins/catalogs.js';
import type { Origin } from '../plugins/choices.js';
import { createPredictor } from '../plugins/create-predictor.js';
import { resolvePaths } from '../plugins/paths.js';
import type { DiscoveryConfig, OfferedSourceConfig } from './discovery-schema.js';
import type { Config } from './schema.js';
import { withSafeIds } from './to-options.js';

/** The presets whose series are not told apart by `namespace` and `pod`. */
const LABELLING: Partial<Record<PrometheusPreset, Omit<OfferedSource, 'create'>>> = {
  'ack-shared-gpu': { namespaceLabel: 'NamespaceName', podLabel: 'PodName' },
  'gke-duty-cycle': { namespaceLabel: 'namespace_name', podLabel: 'pod_name' },
  'endpoint-picker': { selectsPods: false },
};

/** The file's discovery, made and not started. */
export function toDiscovery(config: Config, catalogs: Catalogs, origin: Origin): Discovery {
  const { sources, defaults, ...plain } = config.discovery!;
  requireListed(config.discovery!, config);
  const { predictor } = createPredictor(catalogs.predictors, defaults?.predictor, ['defaults', 'predictor'], origin);
  return discover({
    ...plain,
    sources: mapValues(sources, (one, name) =>
      withinOption(['sources', name, 'prometheus'], () => toSource(one, origin)),
    ),
    defaults: { ...defaults, predictor },
    conceal: (message) => origin.secrets.conceal(message),
  });
}

function toSource({ prometheus: written, ...rules }: OfferedSourceConfig, origin: Origin): OfferedSource {
  const { options, requireReadable } = resolvePaths(written, prometheus.schema, origin.folder);
  const { preset, labels, ...connection } = options;
  if (!preset && !rules.allowQueries) throw optionError(['preset'], 'is required, unless the source has allowQueries');
  const labelling = { ...(preset && LABELLING[preset]), ...rules };
  const { namespaceLabel = 'namespace', podLabel = 'pod', selectsPods = true } = labelling;
  // It would take the place of each workload's own, and one team would read another's series.
  const fixed = [namespaceLabel, ...(selectsPods ? [podLabel] : [])].find((name) => labels && name in labels);
  if (fixed) throw optionError(['labels', fixed], 'cannot be set here, as each workload has its own');
  // So that a fault of the operator's is found now, and not shown to a team.
  prometheus(preset ? { ...options, labels: { namespace: 'any', ...labels } } : { ...options, query: '0' });
  requireReadable();
  return {
    ...labelling,
    create(selection) {
      const own = selection.labels ? { preset, labels: { ...selection.labels, ...labels } } : selection;
      if (selection.labels && !preset) throw optionError(['query'], 'is required, as this source has no preset');
      return withSafeIds(prometheus({ ...connection, ...own }), origin.secrets);
    },
  };
}

function requireListed({ defaults, offers = {} }: DiscoveryConfig, config: Config): void {
  for (const key of ['pool', 'budget'] as const) {
    const check = (name: string | undefined, path: OptionPath): void => {
      if (name === undefined || config[`${key}s`]?.some((one) => one.name === name)) return;
      throw optionError(path, `must name one of the file's ${key}s`);
    };
    check(defaults?.[key], ['defaults', key]);
    for (const [namespace, offer] of Object.entries(offers))
      offer[`${key}s`]?.forEach((name, i) => check(name, ['offers', namespace, `${key}s`, i]));
  }
}
