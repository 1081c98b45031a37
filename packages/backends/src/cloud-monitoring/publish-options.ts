import { optionError, type Schema } from '@prescale/core';
import { checkGoogleOptions, type GoogleOptions, googleProperties } from '../google/options.js';
import { textSchema } from '../shared/options.js';

/** The options of `publishForecast`. */
export interface PublishForecastOptions extends GoogleOptions {
  /** What comes before `/forecast` and `/wanted_replicas`. Default: `custom.googleapis.com/prescale`. */
  metric?: string;
  /** Metric labels, which must tell this loop from others in the project. `demand` is taken. Default: none. */
  labels?: Readonly<Record<string, string>>;
  /** The monitored resource: its `type`, and its `labels`, of which `project_id` is filled in. Default: `global`. */
  resource?: { type: string; labels?: Readonly<Record<string, string>> };
  /** The quantile of the forecast, from 0 to 1. Default: `0.5`. */
  quantile?: number;
}

export const DEFAULT_METRIC = 'custom.googleapis.com/prescale';
export const DEFAULT_QUANTILE = 0.5;

const labels: Schema = {
  type: 'object',
  // The API takes 30, and one is `demand`.
  maxProperties: 29,
  additionalProperties: { type: 'string', pattern: '^.{1,1024}$', patternHint: 'a line of 1 to 1024 characters' },
};

export const publishSchema: Schema = {
  type: 'object',
  description: 'Publishes the forecast and the wanted count as Cloud Monitoring metrics',
  required: ['project'],
  additionalProperties: false,
  properties: {
    ...googleProperties,
    metric: {
      type: 'string',
      description: 'What comes before /forecast and /wanted_replicas',
      default: DEFAULT_METRIC,
      // An HPA cannot name a metric that has capitals.
      pattern: '^custom\\.googleapis\\.com(/[a-z0-9_]+)+$',
      patternHint: `a custom metric type in lower case, such as ${DEFAULT_METRIC}`,
    },
    labels: { ...labels, description: 'Metric labels that tell this loop from others' },
    resource: {
      type: 'object',
      description: 'The monitored resource. Default: global',
      required: ['type'],
      additionalProperties: false,
      properties: {
        type: textSchema('The type of the resource, such as gce_instance'),
        labels: { ...labels, description: 'The labels of the resource. project_id is filled in' },
      },
    },
    quantile: {
      type: 'number',
      minimum: 0,
      maximum: 1,
      default: DEFAULT_QUANTILE,
      description: 'The quantile of the forecast to publish',
    },
  },
};

export function checkPublishOptions(options: PublishForecastOptions): void {
  checkGoogleOptions(publishSchema, options);
  for (const key of Object.keys(options.labels ?? {})) {
    if (key === 'demand') throw optionError(['labels', key], 'is taken: it names the demand of each forecast');
    if (/^[a-z][a-z0-9_]{0,99}$/.test(key)) continue;
    throw optionError(['labels', key], 'must be a name of up to 100 lower-case letters, digits and underscores');
  }
}
