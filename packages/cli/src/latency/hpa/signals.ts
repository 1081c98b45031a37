import type { ServerReport } from '@prescale/core';

type Figures = Pick<ServerReport, 'arrived' | 'running' | 'waiting' | 'cacheUse' | 'replicas'>;

/** Something that an HPA can scale a model server on. */
export interface Signal {
  readonly words: string;
  /** Summed over the replicas. */
  readonly totalOf: (figures: Figures) => number;
}

export const concurrencyOf = ({ running = NaN, waiting = 0 }: Figures): number => running + waiting;

export const CONCURRENCY: Signal = { words: 'running + waiting requests', totalOf: concurrencyOf };
export const RUNNING: Signal = { words: 'running requests', totalOf: ({ running = NaN }) => running };
export const ARRIVALS: Signal = { words: 'requests a second', totalOf: ({ arrived }) => arrived };

/** By the words in a metric's name. The first that fits counts. */
const SIGNALS: readonly (readonly [RegExp, Signal])[] = [
  [/running.*(waiting|queue)|(waiting|queue).*running|concurren|in.?flight/i, CONCURRENCY],
  [/running|batch.current.size/i, RUNNING],
  [
    /waiting|queue.(size|reqs|length|depth)|pending.request/i,
    { words: 'waiting requests', totalOf: ({ waiting = NaN }) => waiting },
  ],
  [
    /cache.(usage|utilization)|token.usage/i,
    { words: 'the share of the KV cache in use', totalOf: ({ cacheUse = NaN, replicas = 1 }) => cacheUse * replicas },
  ],
  [/requests?(.success|.total)?.(per.second|rate)$|requests?(.success)?(.total)?$|(^|_)[rq]ps$/i, ARRIVALS],
];

/** What a metric of this name measures, if the world with latency has it. */
export const signalNamed = (name: string): Signal | undefined => SIGNALS.find(([pattern]) => pattern.test(name))?.[1];
