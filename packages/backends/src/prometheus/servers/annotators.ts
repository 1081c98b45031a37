import type { Context, Sample, TimeRange } from '@prescale/core';
import type { Client } from '../client.js';
import { createProbes, type Probes, REFUSALS } from '../probes.js';
import type { Annotator } from '../query.js';
import { askFigures } from './figures.js';
import { offeredOf, type Traffic } from './offered.js';
import type { ServerMetrics } from './server-metrics.js';
import type { ServerQueries } from './server-queries.js';

/** A sample is of use without a note, so a server that refuses the question, or is slow, does not fail the reading. */
const probesOf = (client: Client, context: Context): Probes => createProbes(client, context, [...REFUSALS, 'timeout']);

/** Gives a sample of the requests that run or wait its `offered`, while a queue stands. */
export function offeredAnnotator(client: Client, { metrics, metricsDuring }: ServerQueries): Annotator | undefined {
  const { queued } = metrics;
  if (!queued) return undefined;
  return async (when, context) => {
    const probes = probesOf(client, context);
    // The rates are read only from the first queue to the last, so most readings take one small request more.
    const times = (await probes.ask({ queued }, when))('queued')[0]?.samples.map(({ time }) => time) ?? [];
    if (times.length === 0) return (sample) => sample;
    const span = typeof when === 'number' ? when : spanOf(times, when);
    const { flow } = typeof span === 'number' ? metrics : await metricsDuring(span, probes);
    const questions = { arrived: flow.arrived, finished: flow.finished, running: flow.running, waiting: flow.waiting };
    const figuresAt = await askFigures(probes, questions, span);

    return (sample): Sample => {
      const traffic = Object.keys(questions).map((name) => [name, figuresAt(sample.time).value(name)]);
      if (probes.partial || traffic.some(([, value]) => value === undefined)) return sample;
      const offered = offeredOf(sample.value, Object.fromEntries(traffic) as Traffic);
      return offered === undefined ? sample : { ...sample, offered };
    };
  };
}

const spanOf = (times: readonly number[], { stepMs }: TimeRange): TimeRange => ({
  from: times[0]!,
  to: times.at(-1)!,
  stepMs,
});

/** Marks a sample of arrivals as a lower bound, while requests give up uncounted. */
export function stallAnnotator(client: Client, { stalled }: ServerMetrics): Annotator | undefined {
  if (!stalled) return undefined;
  return async (when, context) => {
    const figuresAt = await askFigures(probesOf(client, context), { stalled }, when);
    const partial = 'requests wait and hardly any finish, and those that give up are not counted';
    return (sample) => (figuresAt(sample.time).value('stalled') === undefined ? sample : { ...sample, partial });
  };
}
