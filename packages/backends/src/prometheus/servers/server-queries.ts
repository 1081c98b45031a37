import type { TimeRange } from '@prescale/core';
import { countRoutes, sumOfOneRoute, sumOnce } from '../count-once.js';
import type { Probes } from '../probes.js';
import type { ServerMetrics } from './server-metrics.js';
import { type Window, windowFor } from './window.js';

/** What to ask about one workload's servers. */
export interface ServerQueries {
  /** Right at any time. */
  readonly metrics: ServerMetrics;
  /** The same during a page of history, and far less work for the server if no pod was scraped twice. */
  readonly metricsDuring: (page: TimeRange, probes: Probes) => Promise<ServerMetrics>;
}

export function serverQueries(describe: (window: Window) => ServerMetrics, maxAgeMs: number): ServerQueries {
  const metrics = describe(windowFor(maxAgeMs, sumOnce));
  const ofOneRoute = describe(windowFor(maxAgeMs, sumOfOneRoute));
  return {
    metrics,
    async metricsDuring(page, probes) {
      const [routes] = (await probes.ask({ routes: countRoutes(metrics.heartbeat) }, page))('routes');
      return routes?.samples.every(({ value }) => value === 1) ? ofOneRoute : metrics;
    },
  };
}
