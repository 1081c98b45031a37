import {
  type Context,
  formatDuration,
  type MetricSource,
  MINUTE_MS,
  parseDuration,
  PrescaleError,
} from '@prescale/core';
import { createMonitoring, filterOf, PERIOD_MS } from './api.js';
import { checkSourceOptions, type CloudMonitoringOptions, DEFAULT_MAX_AGE, schema } from './options.js';
import { onGrid, trustedSamples } from './samples.js';

// Reaches a settled bucket, which says what series to expect in those after it.
const MARGIN_MS = 4 * MINUTE_MS;

/**
 * Reads demand, and its history, from Google Cloud Monitoring, in buckets of a minute. A sample keeps its own time,
 * which may be minutes ago. An empty, partial, stale or non-finite answer is missing, never zero.
 *
 * Points can show three minutes late, so the newest bucket is skipped when `aggregate` is `sum`, or `aligner` is `sum`
 * or `rate`. So is a bucket that lacks a series of the one before, until it is three minutes old and the other series
 * are two minutes past it. A series that falls three minutes behind all the others is taken to have ended, as the API
 * does not say which it is.
 *
 * Only integer and double metrics are read. History is fetched by the minute for every series, whatever the step, and a
 * partial history is an error.
 *
 * @example
 * cloudMonitoring({ project: 'my-project', metric: 'custom.googleapis.com/requests', aligner: 'rate' });
 */
export function cloudMonitoring(options: CloudMonitoringOptions): MetricSource {
  checkSourceOptions(options);
  const { project, kind = 'arrivals', aligner = 'mean', aggregate } = options;
  const maxAgeMs = parseDuration(options.maxAge ?? DEFAULT_MAX_AGE);
  const rules = { aligner, aggregate, maxAgeMs };
  const filter = filterOf(options.metric, options.labels);
  const monitoring = createMonitoring(options);
  const listRecent = (context: Context) =>
    monitoring.list(filter, aligner, context.now - maxAgeMs - MARGIN_MS, context.now, context);

  return {
    kind,
    maxAgeMs,
    id: `cloud-monitoring ${project} ${aggregate ? `${aggregate} of ` : ''}${aligner} of ${filter}`,

    async read(context) {
      const { now } = context;
      const buckets = await listRecent(context);
      if (!buckets) return { missing: 'the answer is partial' };
      if (buckets.size === 0) return { missing: 'no series with recent points matches' };
      const sample = trustedSamples(buckets, rules, now).at(-1);
      if (!sample || now - sample.time > maxAgeMs) {
        return { missing: `there is no complete point in the last ${formatDuration(maxAgeMs)}` };
      }
      return Number.isFinite(sample.value) ? sample : { missing: 'the newest point is not a finite number' };
    },

    async history(range, context) {
      const buckets = await monitoring.list(filter, aligner, range.from - PERIOD_MS - MARGIN_MS, range.to, context);
      if (!buckets) throw new PrescaleError('unavailable', 'Cloud Monitoring sent only part of the history');
      return onGrid(trustedSamples(buckets, rules, context.now), range);
    },

    async matches(context) {
      const buckets = await listRecent(context);
      if (!buckets) throw new PrescaleError('unavailable', 'Cloud Monitoring sent only some of the series');
      const recent = [...buckets].filter(([time]) => context.now - time <= maxAgeMs);
      return [...new Set(recent.flatMap(([, values]) => [...values.keys()]))].sort();
    },
  };
}

/** The JSON Schema of the options, without `credentials`. */
cloudMonitoring.schema = schema;
