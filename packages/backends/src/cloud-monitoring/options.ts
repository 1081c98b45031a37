import { type Duration, durationSchema, optionError, type Schema, SIGNAL_KINDS, type SignalKind } from '@prescale/core';
import { checkGoogleOptions, type GoogleOptions, googleProperties } from '../google/options.js';
import { aggregateSchema, type SeriesAggregate } from '../shared/aggregate.js';

/** How a minute of one series becomes one value. `rate` turns a counter into a count a second. */
export type CloudMonitoringAligner = 'mean' | 'max' | 'min' | 'sum' | 'rate';

const ALIGNERS: readonly CloudMonitoringAligner[] = ['mean', 'max', 'min', 'sum', 'rate'];

/** The options of `cloudMonitoring`. */
export interface CloudMonitoringOptions extends GoogleOptions {
  /** The metric's type, such as `kubernetes.io/container/accelerator/duty_cycle`. */
  metric: string;
  /** Exact matches, by selector: `resource.type`, `resource.labels.KEY`, `metric.labels.KEY` or a metadata label. */
  labels?: Readonly<Record<string, string>>;
  /** What the metric measures. Default: `arrivals`. */
  kind?: SignalKind;
  /** How a minute of one series becomes one value. A counter needs `rate`. Default: `mean`. */
  aligner?: CloudMonitoringAligner;
  /** How several series become one value. Default: several series are an error. */
  aggregate?: SeriesAggregate;
  /** A point older than this is missing. Default: `6m`. */
  maxAge?: Duration;
}

/** Three minutes for a point to show, one for the distrusted newest bucket, and two to spare. */
export const DEFAULT_MAX_AGE = '6m';

// A key cannot be quoted in a filter as a value can, so only these are let in.
const SELECTOR = /^(resource\.type|((resource|metric)\.labels|metadata\.(system|user)_labels)\.[A-Za-z_]\w*)$/;

export const schema: Schema = {
  type: 'object',
  description: 'Reads demand from a Cloud Monitoring metric',
  required: ['project', 'metric'],
  additionalProperties: false,
  properties: {
    ...googleProperties,
    metric: {
      type: 'string',
      description: "The metric's type",
      pattern: '^[-\\w.]+/[-\\w./:]+$',
      patternHint: 'a metric type, such as custom.googleapis.com/requests',
    },
    labels: {
      type: 'object',
      description:
        'Exact matches on resource.type, resource.labels.KEY, metric.labels.KEY, metadata.user_labels.KEY or metadata.system_labels.KEY',
      additionalProperties: { type: 'string' },
    },
    kind: { type: 'string', enum: SIGNAL_KINDS, default: 'arrivals', description: 'What the metric measures' },
    aligner: {
      type: 'string',
      enum: ALIGNERS,
      default: 'mean',
      description: 'How a minute of one series becomes one value. A counter needs rate',
    },
    aggregate: aggregateSchema,
    maxAge: durationSchema('A point older than this is missing', '2m', '1d', DEFAULT_MAX_AGE),
  },
};

export function checkSourceOptions(options: CloudMonitoringOptions): void {
  checkGoogleOptions(schema, options);
  const stray = Object.keys(options.labels ?? {}).find((key) => !SELECTOR.test(key));
  if (stray === undefined) return;
  throw optionError(['labels', stray], 'must be a selector, such as resource.labels.KEY or metric.labels.KEY');
}
