import { Counter, Gauge, type Metric } from 'prom-client';

/** One series. With no value it is left out, as unknown is not zero. */
export interface Point {
  readonly labels?: Readonly<Record<string, string>>;
  readonly value: number | boolean | undefined;
}

/** A metric with these series. By Prometheus' convention, a counter's name tells it from a gauge. */
export function metricOf(name: string, help: string, points: readonly Point[], shared: readonly string[] = []): Metric {
  const known = points.filter(({ value }) => Number.isFinite(Number(value)));
  // A metric with no label names starts with a series of 0, so the shared ones count even where there is no point.
  const labelNames = [...new Set([...shared, ...known.flatMap(({ labels = {} }) => Object.keys(labels))])];
  const options = { name, help, labelNames, registers: [] };
  const metric = name.endsWith('_total') ? new Counter(options) : new Gauge(options);
  for (const { labels = {}, value } of known) metric.inc(labels, Number(value));
  return metric;
}
