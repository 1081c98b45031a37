import { HOUR_MS, SECOND_MS, type TimeRange } from '@prescale/core';
import type { Series } from './answers.js';
import { narrowed, oneOf } from './matchers.js';
import { LONGEST_PATIENCE_MS, type Loss, lossAt, type Outage, STEP_MS } from './outages.js';
import { type Probes, valuesOf } from './probes.js';
import { rangeMsOf, type Selector, seriesOf } from './selectors.js';

/** A query, and the scrape jobs that feed it. */
interface Scraped {
  readonly selectors: readonly Selector[];
  readonly jobs: readonly string[];
  readonly maxAgeMs: number;
}

/** The selectors of some targets: that of their `up`, and those of the series that they feed to the query. */
interface Targets {
  readonly up: string;
  readonly series: readonly string[];
}

// A kubelet is several targets that differ only in their path.
const SAME_TARGET = 'on (job, instance, metrics_path)';
/** Prometheus writes these itself, whether or not the target answers. */
const OF_THE_SCRAPE = /^(up|scrape_\w+)(\{|$)/;

/**
 * Makes a function that says what failed scrapes leave out of a query's value, at any time from `from` to `to`.
 * A target counts only if it fed the query until it failed. One that is starting, or serves another workload, did not.
 */
export async function failedScrapes(
  probes: Probes,
  { selectors, jobs, maxAgeMs }: Scraped,
  { from, to }: Pick<TimeRange, 'from' | 'to'>,
): Promise<(time: number) => Loss | undefined> {
  const series = seriesOf(selectors).filter((selector) => !OF_THE_SCRAPE.test(selector));
  if (jobs.length === 0 || series.length === 0) return () => undefined;
  const targets = { up: `up{${oneOf('job', jobs)}}`, series };
  // A rate stays too low until its range is past the outage.
  const stepsInRange = Math.ceil(Math.min(HOUR_MS, Math.max(...selectors.map(rangeMsOf))) / STEP_MS);
  const steps = { from: to - (Math.ceil((to - from) / STEP_MS) + stepsInRange) * STEP_MS, to, stepMs: STEP_MS };

  const outages = await findOutages(probes, targets, steps, maxAgeMs);
  if (outages.length === 0) return () => undefined;
  const answering = await countAnswering(probes, targets, steps);
  const losses = answering.map((count, step) => lossAt(steps.from + step * STEP_MS, outages, count, maxAgeMs));

  return (time) => {
    const step = Math.round((time - steps.from) / STEP_MS);
    const inRange = losses.slice(step - stepsInRange, step + 1);
    return inRange.findLast((loss) => loss && loss.wholeAt === undefined) ?? losses[step];
  };
}

// Each question narrows the next, since a job may hold every pod of a cluster, and the look back is a day long.
async function findOutages(probes: Probes, targets: Targets, steps: TimeRange, maxAgeMs: number): Promise<Outage[]> {
  // From the last good scrape to the first step that shows a failure: an interval, a step, and time for the scrape.
  const noticedMs = Math.ceil(maxAgeMs / 2 + 1.5 * STEP_MS);
  const suspects = await findSuspects(probes, targets, steps, noticedMs);
  if (suspects.length === 0) return [];

  const suspected = only(suspects, targets);
  const onset = `${suspected.up} == 0 and ${SAME_TARGET} ${fedWithin(noticedMs, suspected)}`;
  const onsets = (await probes.ask({ onset }, { ...steps, from: steps.from - LONGEST_PATIENCE_MS }))('onset');
  if (onsets.length === 0) return [];

  const { up } = only(valuesOf('instance', onsets), targets);
  const down = [
    `timestamp(${up}) and ${up} == 0`,
    `unless on (instance, metrics_path) ${up} == 1`, // Another job still reaches it.
    'unless on (namespace, pod) kube_pod_deletion_timestamp',
  ].join(' ');
  const from = Math.min(...onsets.map(({ samples }) => samples[0]?.time ?? steps.from));
  const downs = (await probes.ask({ down }, { ...steps, from }))('down');

  const starts = new Set(onsets.flatMap((one) => one.samples.map(({ time }) => `${targetOf(one)} ${time}`)));
  return downs.flatMap((one) => runsOf(one).filter(({ from }) => starts.has(`${targetOf(one)} ${from}`)));
}

/** The instances that were down when `steps` began, or that both fed the query and were down during them. */
async function findSuspects(
  probes: Probes,
  targets: Targets,
  { from, to }: TimeRange,
  noticedMs: number,
): Promise<string[]> {
  const { up } = targets;
  const spanMs = to - from;
  const during = `min_over_time(${up}[${spanMs}ms]) == 0 and ${SAME_TARGET} ${fedWithin(spanMs + noticedMs, targets)}`;
  const suspect = `group by (instance) (${spanMs > 0 ? `${up} offset ${spanMs}ms == 0 or ${during}` : `${up} == 0`})`;
  return valuesOf('instance', (await probes.ask({ suspect }, to))('suspect'));
}

/** How many targets answer and feed the query, at each step. */
async function countAnswering(probes: Probes, { up, series }: Targets, steps: TimeRange): Promise<number[]> {
  const answering = `count(group by (instance) (${up} == 1 and ${SAME_TARGET} (${series.join(' or ')})))`;
  const counts = Array.from({ length: (steps.to - steps.from) / STEP_MS + 1 }, () => 0);
  for (const { time, value } of (await probes.ask({ answering }, steps))('answering')[0]?.samples ?? []) {
    counts[Math.round((time - steps.from) / STEP_MS)] = value;
  }
  return counts;
}

function only(instances: readonly string[], { up, series }: Targets): Targets {
  const matcher = oneOf('instance', instances);
  return { up: narrowed(up, matcher), series: series.map((selector) => narrowed(selector, matcher)) };
}

const fedWithin = (ms: number, { series }: Targets): string =>
  `(${series.map((selector) => `last_over_time(${selector}[${ms}ms])`).join(' or ')})`;

// With the pod, as a new one may be given the address of an old one.
const targetOf = ({ labels: { job, instance, metrics_path, pod } }: Series): string =>
  JSON.stringify([job, instance, metrics_path, pod]);

function runsOf({ labels: { instance = '' }, samples }: Series): Outage[] {
  const runs: (Outage & { failedAt: number[] })[] = [];
  samples.forEach(({ time, value }, index) => {
    if (index === 0 || time - samples[index - 1]!.time > STEP_MS) runs.push({ instance, from: time, failedAt: [] });
    runs.at(-1)!.failedAt.push(value * SECOND_MS);
  });
  return runs;
}
