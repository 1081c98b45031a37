import { type MetricSource, parseDuration } from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import { checkedHistory } from './checked-history.js';
import { createClient } from './client.js';
import { checkConnection } from './connection-options.js';
import { readLoads } from './loads.js';
import { matchesOf } from './matches.js';
import { DEFAULT_MAX_AGE, type PrometheusOptions, prometheusSchema } from './options.js';
import type { Query } from './query.js';
import { reader } from './read.js';
import { type Demand, resolveQuery } from './resolve-query.js';
import { selectorsOf } from './selectors.js';
import { offeredAnnotator, stallAnnotator } from './servers/annotators.js';
import { readServers } from './servers/read-servers.js';
import { serverHistory } from './servers/server-history.js';
import { serverQueries } from './servers/server-queries.js';

/**
 * Reads demand, and its history, from Prometheus or any server with its query API.
 * An empty, stale or non-finite answer is missing, never zero. One that may lack some series is partial.
 * A model server's preset also reads its arrivals and latencies, for an `objective`.
 *
 * @example
 * prometheus({ url: 'http://prometheus:9090', query: 'sum(rate(gateway_requests_total[2m]))' });
 */
export function prometheus(options: PrometheusOptions): MetricSource {
  checkConnection(prometheusSchema, options);
  const { demand, servers, maxAge } = resolveQuery(options);
  const { aggregate } = options;
  const client = createClient(options);
  const maxAgeMs = parseDuration(options.maxAge ?? maxAge ?? DEFAULT_MAX_AGE);
  const warn = standingWarning('prometheus-warning');
  const warnUnchecked = standingWarning('staleness-unchecked');

  const queryOf = (text: string): Query => ({
    client,
    text,
    selectors: selectorsOf(text),
    aggregate,
    maxAgeMs,
    onWarnings: (warnings, context) => warn(warnings && `Prometheus at ${client.address} warns: ${warnings}`, context),
    onRefusal: (refusal, context) =>
      warnUnchecked(refusal && `Late samples and failed scrapes may go unnoticed. ${refusal}`, context),
  });
  if (!servers) return sourceOf(queryOf(demand.text), demand);

  const { metrics, metricsDuring } = serverQueries(servers.describe, maxAgeMs);
  const arriving: Query = {
    ...queryOf(metrics.flow.arrived),
    textDuring: async (page, probes) => (await metricsDuring(page, probes)).flow.arrived,
    selectors: selectorsOf(metrics.heartbeat),
    annotator: stallAnnotator(client, metrics),
  };
  const reports: Pick<MetricSource, 'readServers' | 'serverHistory'> = {
    readServers: (limits, context) => readServers(arriving, metrics, limits, context),
    serverHistory: (limits, range, context) => serverHistory(arriving, metricsDuring, limits, range, context),
  };
  const arrivals = sourceOf(arriving, { kind: 'arrivals', measures: servers.measures });
  const source = demand
    ? sourceOf({ ...queryOf(demand.text), annotator: offeredAnnotator(client, { metrics, metricsDuring }) }, demand)
    : arrivals;
  return { ...source, arrivals, ...reports };
}

function sourceOf(query: Query, { kind, measures, byPod }: Omit<Demand, 'text'>): MetricSource {
  const { client, aggregate, maxAgeMs } = query;
  return {
    kind,
    maxAgeMs,
    id: `prometheus ${client.address} ${aggregate ? `${aggregate} of ` : ''}${measures}`,
    read: reader(query),
    history: (range, context) => checkedHistory(query, range, context),
    matches: (context) => matchesOf(query, context),
    ...(byPod && { readLoads: (context) => readLoads(client, byPod, context) }),
  };
}

/** The JSON Schema of the options. */
prometheus.schema = prometheusSchema;
