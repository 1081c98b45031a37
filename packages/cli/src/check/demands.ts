import type { MetricSource, Objective } from '@prescale/core';
import type { WorkloadOptions } from '@prescale/core/controller';

/** One demand of a workload, as its loop reads it. */
export interface ReadDemand {
  readonly name: string;
  /** Under an objective, that of the requests that arrive. */
  readonly source: MetricSource;
  readonly sides: Readonly<Record<string, MetricSource>>;
  readonly capacityPerReplica?: number;
  readonly objective?: Objective;
  /** What reports on the replicas, under an objective. */
  readonly servers: MetricSource;
}

export function demandsOf(options: WorkloadOptions): ReadDemand[] {
  const demands = options.demands ?? { demand: { ...options, source: options.demand! } };
  return Object.entries(demands).map(([name, one]) => {
    const { source, servers = source, sides = {}, capacityPerReplica, objective } = one;
    return { name, source: (objective && source.arrivals) ?? source, sides, capacityPerReplica, objective, servers };
  });
}
