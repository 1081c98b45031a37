import { Agent } from 'node:https';
import { type Context, isPrescaleError, parseDuration, SECOND_MS, type TimeRange } from '@prescale/core';
import type { PrometheusDriver } from 'prometheus-query';
import { noAnswer } from '../shared/failures.js';
import { loadClient } from '../shared/load-client.js';
import { instantSeries, rangeSeries, type RawAnswer, refusal, type Series, warningsOf } from './answers.js';
import { DEFAULT_TIMEOUT, type PrometheusConnectionOptions } from './connection-options.js';
import { readCredentials } from './credentials.js';

export interface Answer {
  readonly series: readonly Series[];
  readonly warnings?: string;
}

/** Queries that can be aborted, and that fail with prescale's errors. */
export interface Client {
  /** The server's address, without secrets. */
  readonly address: string;
  instant(query: string, context: Context): Promise<Answer>;
  range(query: string, range: TimeRange, context: Context): Promise<Answer>;
}

// Read-only proxies often pass only GET, and most refuse a URL of more than 8 kB.
const LONGEST_QUERY_BY_GET = 2000;

export function createClient(options: PrometheusConnectionOptions): Client {
  const url = new URL(options.url);
  const address = `${url.origin}${url.pathname}`.replace(/\/+$/, '');
  const service = `Prometheus at ${address}`;
  const timeoutMs = parseDuration(options.timeout ?? DEFAULT_TIMEOUT);

  async function send(query: string, context: Context, ask: (driver: PrometheusDriver) => Promise<Series[]>) {
    const { PrometheusDriver } = await loadClient('prometheus-query@3', () => import('prometheus-query'));
    const { headers, ca, redact } = await readCredentials(options);
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new DOMException('', 'TimeoutError')), timeoutMs);
    const signal = AbortSignal.any([context.signal, deadline.signal]);
    let raw: RawAnswer | undefined;

    // A driver for each request: only its interceptors can pass a signal in, or the status and warnings out.
    const driver = new PrometheusDriver({
      endpoint: address,
      headers,
      preferPost: query.length > LONGEST_QUERY_BY_GET,
      requestInterceptor: {
        onFulfilled: (request) => {
          url.searchParams.forEach((value, name) => (request.params as URLSearchParams).append(name, value));
          return Object.assign(request, {
            signal,
            timeout: 0, // The driver's own does not cover a body that arrives slowly.
            maxRedirects: 0, // A redirect would take `headers` to another host.
            proxy: false,
            validateStatus: null,
            httpsAgent: ca && new Agent({ ca }),
          });
        },
      },
      responseInterceptor: { onFulfilled: (response) => (raw = response) },
    });

    try {
      const series = await ask(driver);
      if (raw!.status >= 300 || raw!.data?.status !== 'success') throw refusal(service, raw!, redact, context.now);
      return { series, warnings: warningsOf(raw!, redact) };
    } catch (error) {
      if (isPrescaleError(error)) throw error;
      throw raw ? refusal(service, raw, redact, context.now) : noAnswer(service, error, signal);
    } finally {
      clearTimeout(timer);
    }
  }

  return {
    address,
    instant: (query, context) =>
      send(query, context, (driver) => driver.instantQuery(query, new Date(context.now)).then(instantSeries)),
    range: (query, { from, to, stepMs }, context) => {
      // Prometheus truncates a fraction of a second: it reads 1.001 as 1,000 ms.
      const step = stepMs % SECOND_MS === 0 ? stepMs / SECOND_MS : `${stepMs}ms`;
      return send(query, context, (driver) =>
        driver.rangeQuery(query, new Date(from), new Date(to), step).then(rangeSeries),
      );
    },
  };
}
