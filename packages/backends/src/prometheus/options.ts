import { type Duration, durationSchema, type Schema, SIGNAL_KINDS, type SignalKind } from '@prescale/core';
import { aggregateSchema, type SeriesAggregate } from '../shared/aggregate.js';
import { textSchema } from '../shared/options.js';
import { connectionProperties, type PrometheusConnectionOptions } from './connection-options.js';
import { PRESET_NAMES, type PrometheusPreset } from './presets.js';

/** The options of `prometheus`. Give either `query`, or `preset` with `labels`. */
export interface PrometheusOptions extends PrometheusConnectionOptions {
  /** PromQL that gives an instant vector or a scalar. */
  query?: string;
  /** What the query measures. Default: `arrivals`. */
  kind?: SignalKind;
  /** A ready-made query and kind, in place of those two. */
  preset?: PrometheusPreset;
  /**
   * For a preset: the labels that pick this workload's series, by the names that your Prometheus gives them. A `*` in a
   * value stands for any text, and a value that starts with `=~` is a regular expression.
   */
  labels?: Readonly<Record<string, string>>;
  /** How several series become one value. Default: several are an error, even if one only replaced another. */
  aggregate?: SeriesAggregate;
  /** An answer that rests on a metric with no sample this recent is missing. Default: `2m`, or the preset's. */
  maxAge?: Duration;
}

/** Twice the scrape interval that Prometheus comes with. */
export const DEFAULT_MAX_AGE = '2m';

export const prometheusSchema: Schema = {
  type: 'object',
  description: 'Reads demand from a PromQL query',
  required: ['url'],
  additionalProperties: false,
  properties: {
    ...connectionProperties,
    query: textSchema('PromQL that gives an instant vector or a scalar'),
    kind: {
      type: 'string',
      enum: SIGNAL_KINDS,
      default: 'arrivals',
      description: 'What the query measures. A utilization is summed over the replicas',
    },
    preset: { type: 'string', enum: PRESET_NAMES, description: 'A ready-made query and kind, in place of those two' },
    labels: {
      type: 'object',
      description:
        "For a preset: the labels that pick this workload's series. A * stands for any text, and a value that starts with =~ is a regular expression",
      minProperties: 1,
      additionalProperties: { type: 'string' },
    },
    aggregate: aggregateSchema,
    maxAge: durationSchema(
      'An answer from older samples than this is missing. Keep it at twice the scrape interval or more',
      '1s',
      '1d',
      DEFAULT_MAX_AGE,
    ),
  },
};
