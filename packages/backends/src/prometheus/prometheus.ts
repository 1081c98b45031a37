import { checkOptions, type Context, formatDuration, type MetricSource, parseDuration } from '@prescale/core';
import { combine, requireAggregate } from '../shared/aggregate.js';
import { standingWarning } from '../shared/standing-warning.js';
import { type Answer, createClient } from './client.js';
import { checkConnection } from './connection-options.js';
import { loadHistory } from './history.js';
import { DEFAULT_MAX_AGE, type PrometheusOptions, prometheusSchema } from './options.js';
import { resolveQuery } from './presets.js';
import { stalenessCheck } from './staleness.js';

/**
 * Reads demand, and its history, from Prometheus or any server with its query API.
 * An empty, stale or non-finite answer is missing, never zero.
 *
 * @example
 * prometheus({ url: 'http://prometheus:9090', query: 'sum(rate(gateway_requests_total[2m]))' });
 */
export function prometheus(options: PrometheusOptions): MetricSource {
  checkOptions(prometheusSchema, options);
  checkConnection(options);
  const { query, kind } = resolveQuery(options);
  const { aggregate } = options;
  const maxAgeMs = parseDuration(options.maxAge ?? DEFAULT_MAX_AGE);
  const maxAge = formatDuration(maxAgeMs);
  const client = createClient(options);
  const findStale = stalenessCheck(client, query, maxAgeMs);
  const warn = standingWarning('prometheus-warning');

  function seriesOf({ series, warnings }: Answer, context: Context) {
    warn(warnings && `Prometheus at ${client.address} warns: ${warnings}`, context);
    return series;
  }

  return {
    kind,
    maxAgeMs,
    id: `prometheus ${client.address} ${aggregate ? `${aggregate} of ` : ''}${query}`,

    async read(context) {
      const samples = seriesOf(await client.instant(query, context.now, context), context).flatMap(
        ({ samples }) => samples,
      );
      if (samples.length === 0) return { missing: 'the query gave no series' };
      requireAggregate(samples.length, aggregate);

      const values = samples.map(({ value }) => value);
      const value = combine(values, aggregate);
      if (!Number.isFinite(value)) return { missing: 'the query gave NaN or an infinity' };

      // Prometheus answers with the time that was asked for, but a cache in front of it may not.
      const time = samples.reduce((oldest, { time }) => Math.min(oldest, time), context.now);
      if (!(context.now - time <= maxAgeMs)) return { missing: `the answer is more than ${maxAge} old` };

      const stale = await findStale(context);
      return stale ? { missing: `${stale} has no sample in the last ${maxAge}` } : { time, value };
    },

    history: (range, context) =>
      loadHistory(range, aggregate, async (page) => seriesOf(await client.range(query, page, context), context)),
  };
}

/** The JSON Schema of the options. */
prometheus.schema = prometheusSchema;
