import type { PodShape, ReplicaShape } from '@prescale/core';

/** The pods of some workloads, each kind under a name of its own, to be packed as a workload of single pods is. */
export interface ReplicaPods {
  readonly shapes: Readonly<Record<string, PodShape>>;
  /** The pods of each kind that so many replicas have. */
  countsFor(replicas: Readonly<Record<string, number>>): Record<string, number>;
}

export function podsOfReplicas(replicas: Readonly<Record<string, ReplicaShape>>): ReplicaPods {
  const kinds = Object.entries(replicas).flatMap(([workload, { workers = [], ...leader }]) => [
    { workload, name: workload, count: 1, shape: leader },
    ...workers.map(({ count, ...shape }, at) => {
      return { workload, name: `${workload} (worker${workers.length > 1 ? ` ${at + 1}` : ''})`, count, shape };
    }),
  ]);
  return {
    shapes: Object.fromEntries(kinds.map(({ name, shape }) => [name, shape])),
    // A workload with no count gives NaN, which keeps the pods that it has.
    countsFor: (counts) =>
      Object.fromEntries(kinds.map(({ workload, name, count }) => [name, count * Math.ceil(counts[workload] ?? NaN)])),
  };
}
