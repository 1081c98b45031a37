import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import type { Backfill } from '../../../../test/programs/prometheus.fixture.js';

export const NOW = (Math.floor(Date.now() / HOUR_MS) - 24) * HOUR_MS;
export const ago = (minutes: number) => NOW - minutes * MINUTE_MS;

interface Pod {
  /** When it is scraped, in minutes ago. */
  from?: number;
  to?: number;
  stepMs?: number;
  /** The stretches in which its scrapes fail, and those in which none is made, in minutes ago. */
  failing?: [number, number][];
  unscraped?: [number, number][];
  /** Labels of the target, in place of the usual ones. */
  target?: Record<string, string>;
  /** Labels of its own series. */
  own?: Record<string, string>;
}

const within = (time: number, stretches: [number, number][]) =>
  stretches.some(([from, to]) => time > ago(from) && time <= ago(to));

/** The pods of a job, each scraped at its own moment, with its `up`, 10 `requests_total` a second, and 7 `running`. */
export function podsOf(job: string, pods: Pod[]): Backfill[] {
  return pods.flatMap(({ from = 180, to = 0, stepMs = 15_000, failing = [], unscraped = [], target, own }, i) => {
    const ofTarget = { job, namespace: 'ml', pod: `${job}-${i}`, instance: `10.0.0.${i}:8000`, ...target };
    const series = (name, labels, valueAt) => ({
      series: `${name}{${Object.entries(labels).map(([key, value]) => `${key}="${value}"`)}}`,
      from: ago(from) + Math.round((stepMs * (i + 0.5)) / pods.length),
      to: ago(to),
      stepMs,
      valueAt: (time) => (within(time, unscraped) ? undefined : valueAt(time)),
    });
    const ofPod = (name, valueAt) =>
      series(name, { ...ofTarget, ...own }, (time) => (within(time, failing) ? undefined : valueAt(time)));
    return [
      series('up', ofTarget, (time) => (within(time, failing) ? 0 : 1)),
      ofPod('requests_total', (time) => 1e6 + (time - ago(from)) / 100),
      ofPod('running', () => 7),
    ];
  });
}
