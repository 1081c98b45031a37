import { setMaxListeners } from 'node:events';
import { Agent } from 'node:https';
import {
  type Context,
  isPrescaleError,
  parseDuration,
  type PrescaleError,
  SECOND_MS,
  type TimeRange,
} from '@prescale/core';
import type { PrometheusDriver } from 'prometheus-query';
import { noAnswer } from '../shared/failures.js';
import { loadClient } from '../shared/load-client.js';
import {
  instantSeries,
  rangeSeries,
  type RawAnswer,
  refusal,
  type Remarks,
  remarksOf,
  type Series,
} from './answers.js';
import { createSignIn, librariesOf } from './cloud-identity.js';
import { cloudIn, DEFAULT_TIMEOUT, type PrometheusConnectionOptions } from './connection-options.js';
import { readCredentials } from './credentials.js';
import { hasTooManyBytes, hasTooManySeries, MAX_REPLY_BYTES, tooLarge } from './reply-limits.js';

export interface Answer extends Remarks {
  readonly series: readonly Series[];
}

/** Queries that can be aborted, and that fail with prescale's errors. */
export interface Client {
  /** The server's address, without secrets. */
  readonly address: string;
  instant(query: string, time: number, context: Context): Promise<Answer>;
  range(query: string, range: TimeRange, context: Context): Promise<Answer>;
}

// Read-only proxies often pass only GET, and most refuse a URL of more than 8 kB.
const LONGEST_QUERY_BY_GET = 7000;

export const fitsInUrl = (query: string): boolean =>
  new URLSearchParams({ query }).toString().length <= LONGEST_QUERY_BY_GET;

/** Longer than a usual tick, and shorter than the minute after which load balancers hang up. */
const IDLE_MS = 45 * SECOND_MS;
/** By the certificates that they trust, so that sources share their connections. Those that are idle hold no process. */
const agents = new Map<string, Agent>();

const agentFor = (ca: string): Agent =>
  agents.get(ca) ?? agents.set(ca, new Agent({ ca, keepAlive: true, timeout: IDLE_MS })).get(ca)!;

export function createClient(options: PrometheusConnectionOptions): Client {
  const url = new URL(options.url);
  const address = `${url.origin}${url.pathname}`.replace(/\/+$/, '');
  const service = `Prometheus at ${address}`;
  const timeoutMs = parseDuration(options.timeout ?? DEFAULT_TIMEOUT);
  const cloud = cloudIn(options);
  const signIn = cloud && createSignIn(cloud, options, url);
  const toInstall = ['prometheus-query@3', ...(cloud ? librariesOf(cloud, options) : [])].join(' ');

  async function send(query: string, context: Context, ask: (driver: PrometheusDriver) => Promise<Series[]>) {
    const { PrometheusDriver } = await loadClient(toInstall, () => import('prometheus-query'));
    const { headers, ca, redact: withoutSecrets } = await readCredentials(options);
    let signed: Record<string, string> = {};
    const redact = (text: string): string =>
      withoutSecrets(text, { authorization: signed.authorization ?? '', token: signed['x-amz-security-token'] ?? '' });
    const { signal, end } = withDeadline(context.signal, timeoutMs);
    let raw: RawAnswer | undefined;
    let unsigned: PrescaleError | undefined;

    // A driver for each request: only its interceptors can pass a signal in, or the status and warnings out.
    const driver = new PrometheusDriver({
      endpoint: address,
      headers,
      // A body is signed as it is, where a query string has to be spelt as AWS spells it.
      preferPost: cloud === 'aws' || !fitsInUrl(query),
      requestInterceptor: {
        async onFulfilled(request) {
          url.searchParams.forEach((value, name) => (request.params as URLSearchParams).append(name, value));
          if (signIn) {
            const target = new URL(`${request.baseURL}${request.url}?${String(request.params)}`);
            const outgoing = { method: request.method!.toUpperCase(), url: target, body: String(request.data) };
            // The driver would turn a failure here into one of its own.
            const failed = (error: PrescaleError): never => {
              throw (unsigned = error);
            };
            request.headers.set((signed = await signIn(outgoing, { ...context, signal }).catch(failed)));
          }
          return Object.assign(request, {
            signal,
            timeout: 0, // The driver's own does not cover a body that arrives slowly.
            maxRedirects: 0, // A redirect would take `headers` to another host.
            maxContentLength: MAX_REPLY_BYTES, // Counted as they arrive, and after they are unzipped.
            proxy: false,
            validateStatus: null,
            httpsAgent: ca && agentFor(ca),
          });
        },
      },
      responseInterceptor: {
        onFulfilled(response) {
          raw = response;
          // Before the driver makes objects of them.
          if (hasTooManySeries(raw)) throw tooLarge(service);
          return response;
        },
      },
    });

    try {
      const series = await ask(driver);
      if (raw!.status >= 300 || raw!.data?.status !== 'success') throw refusal(service, raw!, redact, context.now);
      return { series, ...remarksOf(raw!, redact) };
    } catch (error) {
      if (unsigned) throw unsigned;
      if (isPrescaleError(error)) throw error;
      if (raw ? hasTooManySeries(raw) : hasTooManyBytes(error)) throw tooLarge(service);
      throw raw ? refusal(service, raw, redact, context.now) : noAnswer(service, error, signal);
    } finally {
      end();
    }
  }

  return {
    address,
    instant: (query, time, context) =>
      send(query, context, (driver) => driver.instantQuery(query, new Date(time)).then(instantSeries)),
    range: (query, { from, to, stepMs }, context) => {
      // Prometheus truncates a fraction of a second: it reads 1.001 as 1,000 ms.
      const step = stepMs % SECOND_MS === 0 ? stepMs / SECOND_MS : `${stepMs}ms`;
      return send(query, context, (driver) =>
        driver.rangeQuery(query, new Date(from), new Date(to), step).then(rangeSeries),
      );
    },
  };
}

/** Not `AbortSignal.any`, whose weak references keep each request's signals until a full collection. */
function withDeadline(given: AbortSignal, timeoutMs: number): { signal: AbortSignal; end: () => void } {
  const controller = new AbortController();
  const follow = (): void => controller.abort(given.reason);
  const timer = setTimeout(() => controller.abort(new DOMException('', 'TimeoutError')), timeoutMs);
  if (given.aborted) follow();
  // A load of history has many requests under way.
  setMaxListeners(0, given);
  given.addEventListener('abort', follow);
  return { signal: controller.signal, end: () => (clearTimeout(timer), given.removeEventListener('abort', follow)) };
}
