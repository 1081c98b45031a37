import { type Context, MINUTE_MS, PrescaleError, SECOND_MS } from '@prescale/core';
import { createGoogleClient } from '../google/client.js';
import type { GoogleOptions } from '../google/options.js';
import type { CloudMonitoringAligner } from './options.js';

/** The width of a bucket: the least that the API allows. */
export const PERIOD_MS = MINUTE_MS;

/** Values by the end of their bucket, and then by the name of their series. One that is no number is NaN. */
export type Buckets = Map<number, Map<string, number>>;

/** A metric or a monitored resource. */
export interface Labelled {
  readonly type?: string;
  readonly labels?: Readonly<Record<string, string>>;
}

interface Value {
  readonly doubleValue?: number | string;
  readonly int64Value?: string;
}

/** One series, as the API sends and takes it. */
export interface TimeSeries {
  readonly metric?: Labelled;
  readonly resource?: Labelled;
  readonly points?: readonly { interval?: { endTime?: string }; value?: Value }[];
}

interface Page {
  readonly timeSeries?: readonly TimeSeries[];
  readonly executionErrors?: readonly unknown[];
  readonly unreachable?: readonly unknown[];
}

const SERVICE = { title: 'Cloud Monitoring', origin: 'https://monitoring.googleapis.com', basePath: '/v3/' };
// A fifth of the cap, so that parsing a page does not hold up the host.
const POINTS_PER_PAGE = 20_000;
// In any one minute. It is more than the largest fleet has cards.
const MAX_SERIES = 10_000;

/** The filter for one metric. Values are quoted, so that none can be read as syntax. */
export function filterOf(metric: string, labels: Readonly<Record<string, string>> = {}): string {
  return [['metric.type', metric] as const, ...sorted(labels)]
    .map(([key, value]) => `${key}="${value.replace(/["\\]/g, '\\$&')}"`)
    .join(' AND ');
}

/** The two calls on a project's time series. */
export interface Monitoring {
  /** The buckets that end after `start` and by `end`. `undefined` if any page says that it is partial. */
  list(
    filter: string,
    aligner: CloudMonitoringAligner,
    start: number,
    end: number,
    context: Context,
  ): Promise<Buckets | undefined>;
  write(timeSeries: readonly TimeSeries[], context: Context): Promise<object>;
}

export function createMonitoring(options: GoogleOptions): Monitoring {
  const client = createGoogleClient(SERVICE, options);
  const path = `projects/${options.project}/timeSeries`;

  return {
    async list(filter, aligner, start, end, context) {
      const query = {
        filter,
        'interval.startTime': new Date(start).toISOString(),
        'interval.endTime': new Date(end).toISOString(),
        'aggregation.alignmentPeriod': `${PERIOD_MS / SECOND_MS}s`,
        'aggregation.perSeriesAligner': `ALIGN_${aligner.toUpperCase()}`,
        view: 'FULL',
        pageSize: POINTS_PER_PAGE,
      };
      const buckets: Buckets = new Map();
      for await (const page of client.pages<Page>({ path, query }, context)) {
        if (page.executionErrors?.length || page.unreachable?.length) return undefined;
        for (const series of listOf(page.timeSeries)) merge(series, buckets);
      }
      return buckets;
    },

    write: (timeSeries, context) => client.send<object>({ method: 'POST', path, body: { timeSeries } }, context),
  };
}

function merge({ metric, resource, points }: TimeSeries, buckets: Buckets): void {
  const name = nameOf(metric, resource);
  for (const { interval, value } of listOf(points)) {
    const time = Date.parse(interval?.endTime ?? '');
    if (Number.isNaN(time)) throw malformed('a point with no time');
    const number = value?.doubleValue ?? value?.int64Value ?? '';
    const values = (buckets.get(time) ?? new Map<string, number>()).set(name, number === '' ? NaN : Number(number));
    if (values.size > MAX_SERIES)
      throw malformed(`more than ${MAX_SERIES.toLocaleString('en-US')} series. Narrow the labels`);
    buckets.set(time, values);
  }
}

function nameOf(metric: Labelled | undefined, resource: Labelled | undefined): string {
  const written = (labels: Labelled['labels']) =>
    sorted(labels)
      .map(([key, value]) => `${key}=${JSON.stringify(value)}`)
      .join(', ');
  return `${resource?.type ?? ''}{${written(resource?.labels)}} {${written(metric?.labels)}}`;
}

function listOf<Item>(items: readonly Item[] = []): readonly Item[] {
  if (Array.isArray(items) && items.every(Boolean)) return items as Item[];
  throw malformed('a malformed list');
}

const sorted = (labels: Labelled['labels'] = {}) => Object.entries(labels).sort(([a], [b]) => (a < b ? -1 : 1));
const malformed = (what: string) => new PrescaleError('invalid-response', `Cloud Monitoring sent ${what}`);
