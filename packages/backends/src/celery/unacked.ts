import type { Redis } from 'ioredis';
import { parseObject } from '../shared/parse-object.js';
import type { Fetched, FetchedTask } from './broker.js';
import { type Envelope, isDue } from './envelope.js';
import type { BrokerSettings } from './options.js';
import { peekWithin } from './peek.js';
import { MOST_PEEKED_BYTES } from './reply-limit.js';

type Entry = [message?: Envelope | null, exchange?: string | null, routingKey?: string | null];

/** The entries of a set of bindings, each a routing key, a pattern and a queue. */
type Bindings = (exchange: string) => Promise<string[]>;

/** `Broker.noteFetched` for Redis, where kombu keeps such messages in one hash for all queues. */
export async function noteUnacked(
  redis: Redis,
  { keyPrefix, unackedKey, separator }: BrokerSettings,
  bindingsOf: Bindings,
): Promise<(now: number) => Promise<Fetched>> {
  const key = keyPrefix + unackedKey;
  const tags = await redis.hkeys(key).catch(nothingIfForbidden);
  const tables = new Map<string, string[][]>();

  async function queuesOf(exchange: string, routingKey: string): Promise<string[]> {
    if (!exchange) return [routingKey];
    const table = tables.get(exchange) ?? (await bindingsOf(exchange)).map((entry) => entry.split(separator));
    tables.set(exchange, table);
    const exact = table.filter(([bound]) => bound === routingKey);
    // A topic's pattern is a Python expression, so a queue with a wildcard is taken to match.
    return (exact.length > 0 ? exact : table.filter(([bound]) => /[*#]/.test(bound!))).map((entry) => entry.at(-1)!);
  }

  async function read(tags: readonly string[], now: number): Promise<Fetched> {
    const tasks: FetchedTask[] = [];
    let unread = tags.length;
    const fetch = (start: number, count: number) => redis.hmget(key, ...tags.slice(start, start + count));
    for await (const batch of peekWithin(MOST_PEEKED_BYTES / 2)(tags.length, fetch)) {
      unread -= batch.length;
      for (const [message, exchange, routingKey] of batch.map(parseEntry)) {
        if (!message) continue;
        const id = message.headers?.id ?? message.properties?.correlation_id;
        tasks.push({ id, queues: await queuesOf(exchange ?? '', routingKey ?? ''), isDue: isDue(message, now) });
      }
    }
    return { tasks, unread };
  }

  return async (now) =>
    (tags && (await read(tags, now).catch(nothingIfForbidden))) ?? { tasks: [], unread: 0, isForbidden: true };
}

function parseEntry(text: string | null): Entry {
  const entry = parseObject(`{"entry":${text}}`)?.entry;
  return Array.isArray(entry) ? (entry as Entry) : [];
}

/** A user who may read only the queues still gets their counts. */
function nothingIfForbidden(error: unknown): undefined {
  if (!(error instanceof Error && error.message.startsWith('NOPERM'))) throw error;
  return undefined;
}
