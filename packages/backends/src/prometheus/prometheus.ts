import { checkOptions, type MetricSource, parseDuration } from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import { checkedHistory } from './checked-history.js';
import { createClient } from './client.js';
import { checkConnection } from './connection-options.js';
import { matchesOf } from './matches.js';
import { DEFAULT_MAX_AGE, type PrometheusOptions, prometheusSchema } from './options.js';
import type { Query } from './query.js';
import { reader } from './read.js';
import { resolveQuery } from './resolve-query.js';
import { selectorsOf } from './selectors.js';

/**
 * Reads demand, and its history, from Prometheus or any server with its query API.
 * An empty, stale or non-finite answer is missing, never zero. One that may lack some series is partial.
 *
 * @example
 * prometheus({ url: 'http://prometheus:9090', query: 'sum(rate(gateway_requests_total[2m]))' });
 */
export function prometheus(options: PrometheusOptions): MetricSource {
  checkOptions(prometheusSchema, options);
  checkConnection(options);
  const { text, measures, kind, maxAge } = resolveQuery(options);
  const { aggregate } = options;
  const client = createClient(options);
  const warn = standingWarning('prometheus-warning');
  const warnUnchecked = standingWarning('staleness-unchecked');

  const query: Query = {
    client,
    text,
    selectors: selectorsOf(text),
    aggregate,
    maxAgeMs: parseDuration(options.maxAge ?? maxAge ?? DEFAULT_MAX_AGE),
    onWarnings: (warnings, context) => warn(warnings && `Prometheus at ${client.address} warns: ${warnings}`, context),
    onRefusal: (refusal, context) =>
      warnUnchecked(refusal && `Late samples and failed scrapes may go unnoticed. ${refusal}`, context),
  };

  return {
    kind,
    maxAgeMs: query.maxAgeMs,
    id: `prometheus ${client.address} ${aggregate ? `${aggregate} of ` : ''}${measures}`,
    read: reader(query),
    history: (range, context) => checkedHistory(query, range, context),
    matches: (context) => matchesOf(query, context),
  };
}

/** The JSON Schema of the options. */
prometheus.schema = prometheusSchema;
