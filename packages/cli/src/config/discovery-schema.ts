import { discover, type DiscoveryOptions, type OfferedSource } from '@prescale/backends/kubernetes';
import { prometheus, type PrometheusOptions } from '@prescale/backends/prometheus';
import type { Schema } from '@prescale/core';
import type { Catalogs } from '../plugins/catalogs.js';
import { type PredictorChoice, predictorSchemaOf } from '../plugins/create-predictor.js';

export interface OfferedSourceConfig extends Omit<OfferedSource, 'create'> {
  prometheus: Omit<PrometheusOptions, 'query' | 'kind'>;
}

/** Scales what teams have annotated. Its keys are the options of `discover`, with a name where that takes a plugin. */
export interface DiscoveryConfig extends Pick<DiscoveryOptions, 'namespaces' | 'kinds' | 'offers' | 'hpa'> {
  sources: Record<string, OfferedSourceConfig>;
  defaults?: Omit<NonNullable<DiscoveryOptions['defaults']>, 'predictor' | 'stages'> & { predictor?: PredictorChoice };
}

const extended = (schema: Schema, more: Schema['properties']): Schema => ({
  ...schema,
  properties: { ...schema.properties, ...more },
});

export function discoverySchemaOf({ predictors }: Catalogs): Schema {
  const { sources, defaults } = discover.schema.properties!;
  const shared = Object.entries(prometheus.schema.properties!).filter(([key]) => key !== 'query' && key !== 'kind');
  const source = extended(sources!.additionalProperties as Schema, {
    prometheus: { ...prometheus.schema, properties: Object.fromEntries(shared) },
  });
  return extended(discover.schema, {
    sources: { ...sources, additionalProperties: { ...source, required: ['prometheus'] } },
    defaults: extended(defaults!, { predictor: predictorSchemaOf(predictors) }),
  });
}
