import { type Context, type ErrorCode, PrescaleError } from '@prescale/core';
import { type ReplyBudget, replyBudget } from '../shared/bounded-reply.js';
import { retryAfterMs } from '../shared/failures.js';
import { parseObject } from '../shared/parse-object.js';
import { exchangeFailure, sendRequest } from '../shared/send-request.js';
import { askUnlessAborted } from '../shared/unless-aborted.js';
import { createAuthorizer, redact } from './credentials.js';
import { codeOfRefusal, readRefusal } from './errors.js';
import type { GoogleOptions } from './options.js';

/** One of Google's APIs. */
export interface GoogleService {
  /** As messages name it, such as `Compute Engine`. */
  readonly title: string;
  readonly origin: string;
  /** What comes before every path, with a slash at each end. */
  readonly basePath: string;
  /** For a service whose refusals differ only in their words. */
  readonly codeOfMessage?: (message: string) => ErrorCode | undefined;
}

/** One call to it. */
export interface GoogleRequest {
  /** Default: `GET`. */
  readonly method?: 'GET' | 'POST' | 'PATCH' | 'PUT' | 'DELETE';
  /** Below the service's `basePath`. */
  readonly path: string;
  readonly query?: Readonly<Record<string, string | number | undefined>>;
  readonly body?: object;
}

/** A REST client that never retries: the next tick does. It rejects with a `PrescaleError` that holds no secret. */
export interface GoogleClient {
  send<Answer>(request: GoogleRequest, context: Context): Promise<Answer>;
  /** Each page of an answer, asked for only once the one before has been taken. */
  pages<Page>(request: GoogleRequest, context: Context): AsyncIterable<Page>;
  /** The items under `key`, from all pages. */
  list<Item>(request: GoogleRequest, key: string, context: Context): Promise<Item[]>;
}

const MAX_MESSAGE_LENGTH = 500;
// Pages that are taken one by one are not held in memory. This is about two million points of a history.
const PAGES_MIB = 512;

export function createGoogleClient(service: GoogleService, options: GoogleOptions): GoogleClient {
  const { title, origin, basePath, codeOfMessage } = service;
  const authorize = createAuthorizer(options);
  const base = new URL(options.endpoint ?? origin).origin + basePath;

  async function exchange(
    { method = 'GET', path, query = {}, body }: GoogleRequest,
    budget: ReplyBudget,
    context: Context,
  ) {
    const url = new URL(base + path);
    for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, `${value}`);
    const credentials = await askUnlessAborted(title, authorize, context.signal);
    const headers = {
      ...Object.fromEntries(credentials),
      'accept-encoding': 'gzip',
      ...(body && { 'content-type': 'application/json' }),
    };
    try {
      const response = await sendRequest(url, { method, headers }, JSON.stringify(body), context);
      return { response, answer: parseObject(await budget.read(response)), credentials };
    } catch (error) {
      throw exchangeFailure(title, error, context);
    }
  }

  async function send<Answer>(request: GoogleRequest, budget: ReplyBudget, context: Context): Promise<Answer> {
    const { response, answer, credentials } = await exchange(request, budget, context);
    const status = response.statusCode!;
    if (status < 300 && answer) return answer as Answer;
    const call = `${request.method ?? 'GET'} ${request.path}`;
    if (status < 300) throw new PrescaleError('invalid-response', `${title} answered ${call} with no JSON object`);

    const { reasons, message } = readRefusal(answer);
    const words = message ? `: ${redact(message, credentials).slice(0, MAX_MESSAGE_LENGTH)}` : '';
    throw new PrescaleError(
      codeOfMessage?.(message ?? '') ?? codeOfRefusal(status, reasons),
      `${title} refused ${call} (${status})${words}`,
      { retryAfterMs: retryAfterMs(response.headers['retry-after'], context.now) },
    );
  }

  async function* pages<Page>(request: GoogleRequest, budget: ReplyBudget, context: Context): AsyncIterable<Page> {
    const seen = new Set<string | undefined>();
    let pageToken: string | undefined;
    do {
      if (seen.has(pageToken)) throw new PrescaleError('invalid-response', `${title} sent the same page twice`);
      seen.add(pageToken);
      const query = { ...request.query, pageToken };
      const page = await send<Page>({ ...request, query }, budget, context);
      yield page;
      pageToken = (page as { nextPageToken?: string }).nextPageToken;
    } while (pageToken);
  }

  async function list<Item>(request: GoogleRequest, key: string, context: Context): Promise<Item[]> {
    const lists: Item[][] = [];
    for await (const page of pages<Record<string, unknown>>(request, replyBudget(title), context)) {
      const items = page[key] ?? [];
      if (!Array.isArray(items)) throw new PrescaleError('invalid-response', `${title} sent no list of ${key}`);
      lists.push(items as Item[]);
    }
    return lists.flat();
  }

  return {
    send: (request, context) => send(request, replyBudget(title), context),
    pages: (request, context) => pages(request, replyBudget(title, PAGES_MIB), context),
    list,
  };
}
