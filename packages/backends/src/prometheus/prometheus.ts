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
 * `PrometheusPreset` says what each preset reads. With the scoped packages, install `prometheus-query@3`.
 *
 * **Missing, late and partial data.** Missing data never lowers capacity. A partial reading is a lower bound: it can
 * raise the count, and never lowers it or is learned. A true 0 is believed.
 *
 * - An answer is missing if it has no series, has NaN or an infinity in any series, rests on a metric with no sample in
 *   the last `maxAge`, or has a timestamp older than that, as from a cache.
 * - If its samples are late by less than `maxAge`, it is the value at the time of the newest sample.
 * - It is partial if it lacks a target whose scrapes fail, or has a range, as in `rate(x[5m])`, that begins in a gap.
 *   So it is if it comes with `warnings`, as from Thanos, or `isPartial`, as from VictoriaMetrics. Remarks that start
 *   with `PromQL info` or `PromQL warning` do not count.
 *
 * Prometheus stamps an answer with the time of evaluation, however old its samples. So each read also asks when the
 * query's selectors last had samples, and whether their targets are `up`. That usually makes three requests, or four
 * with a server's preset. A server that refuses the extra ones is still read, with the warning `staleness-unchecked`.
 *
 * History follows the same rules: steps that rest on a gap are left out, and those with failed scrapes or from a
 * partial answer are marked as partial. It comes one page at a time, of at most a day and about 10,000 points.
 *
 * **Failed scrapes.** A target counts as failing if its `up` is 0 and it fed the query until then, as told by the
 * labels `job` and `instance`. A pod that is still starting does not count, nor does another workload's, nor one that
 * `kube_pod_deletion_timestamp` from kube-state-metrics shows as being deleted.
 *
 * - If half or fewer fail for under two minutes, the reading is the value from before, if that is higher. A pod that
 *   shuts down looks like this.
 * - If they fail for longer, it is partial for an hour. They are then taken to serve nothing, so that a dead pod cannot
 *   hold the count for ever.
 * - If more than half fail, it is partial at once, for up to a day.
 *
 * **Errors.** A refused query, a missing `aggregate` or an unreadable file is `invalid-options`. 401 and 403 are
 * `permission-denied`, 404 is `not-found` (the path in `url` is wrong), and 429 is `rate-limited`. No answer in time is
 * `timeout`, and a 5xx or no connection is `unavailable`. A redirect, an answer that is no query result, or one of over
 * 8 MiB or 10,000 series is `invalid-response`. No error or event shows a token, a password, a header's value or the
 * URL's query string.
 *
 * **Limits.**
 *
 * - The checks cannot see behind a recording rule or a Pushgateway, and skip selectors under `offset` or `@`.
 * - A series that is more than `maxAge` behind the others of its metric is taken to have ended, and so is one whose
 *   target Prometheus no longer knows. Both look exactly like a pod that has gone.
 * - Under `or vector(0)`, failed scrapes are still noticed, but five minutes into an outage of Prometheus' own
 *   collection the answer is 0.
 * - Redirects are not followed, and `http_proxy` is ignored.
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
