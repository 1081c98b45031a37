import { randomBytes, randomUUID } from 'node:crypto';
import { MINUTE_MS, optionError, SECOND_MS } from '@prescale/core';
import { loadClient } from '../shared/load-client.js';
import { parseObject } from '../shared/parse-object.js';
import type { Address } from './address.js';
import type { Connect, Reply } from './broker.js';

// Ours alone, so that its key may expire.
const REPLY_EXCHANGE = 'reply.prescale.pidbox';
// Only a crash leaves keys to expire. The binding goes first, so that a late answer cannot make the list anew.
const BINDING_LIFE_MS = 2 * MINUTE_MS;
const INBOX_LIFE_MS = 3 * MINUTE_MS;
// Messages may be large, and a queue that is longer than this needs workers whatever their ETAs are.
const MOST_PEEKED = 100;

/** What kombu wraps a message in. */
interface Envelope {
  body?: string;
  'content-type'?: string;
  headers?: { ticket?: string; eta?: string | null };
}

/** Speaks the layout that kombu gives Redis: lists for queues, sets for bindings, and a channel for broadcasts. */
export const connectRedis: Connect = async (address, settings, signal) => {
  const { keyPrefix, separator, prioritySteps, controlExchange } = settings;
  const pidbox = `${controlExchange}.pidbox`;
  const bindingsOf = (exchange: string) => `${keyPrefix}_kombu.binding.${exchange}`;
  // No punctuation, which might be the separator.
  const inbox = `prescale${randomBytes(12).toString('hex')}`;
  const [inboxKey, binding] = [keyPrefix + inbox, [inbox, '', inbox].join(separator)];
  let [taken, expected] = [0, 0];

  const redis = await open(address, signal, () => void tidy().catch(() => {}));

  async function tidy() {
    await Promise.all([
      redis.srem(bindingsOf(REPLY_EXCHANGE), binding),
      // An answer that is on its way would make the list anew, and for good.
      taken < expected ? redis.pexpire(inboxKey, SECOND_MS) : redis.del(inboxKey),
    ]);
  }

  async function mailboxes() {
    const bindings = await redis.smembers(bindingsOf(pidbox));
    const start = separator.repeat(2);
    const readable = bindings.filter((entry) => entry.startsWith(start));
    // Workers could not route an answer, and the priority lists would go uncounted.
    if (readable.length === 0 && bindings.length > 0) {
      throw optionError(['separator'], "differs from sep in the workers' broker_transport_options");
    }
    return readable.map((entry) => entry.slice(start.length, -`.${pidbox}`.length));
  }

  async function publish(channel: string, messages: readonly string[]) {
    return Math.max(...(await Promise.all(messages.map((body) => redis.publish(channel, wrap(body, pidbox))))));
  }

  return {
    async queue(name, now) {
      const lists = [...new Set(prioritySteps)].map((step) => keyPrefix + name + (step ? separator + step : ''));
      const [isBound, lengths, next] = await Promise.all([
        redis.exists(bindingsOf(name)),
        Promise.all(lists.map((list) => redis.llen(list))),
        Promise.all(lists.map((list) => redis.lrange(list, -MOST_PEEKED, -1))),
      ]);
      const length = lengths.reduce((sum, count) => sum + count, 0);
      const notDue = next.flat().filter((message) => Date.parse(unwrap(message).headers?.eta ?? '') > now).length;
      return { exists: isBound > 0 || length > 0, length, notDue: Math.min(notDue, length) };
    },

    async broadcast(messagesFor) {
      const hasMailboxes = (await mailboxes()).length > 0;
      const messages = messagesFor({ exchange: REPLY_EXCHANGE, routing_key: inbox });
      expected = Infinity;
      // The empty entry keeps the list, and so its expiry, in being.
      await Promise.all([
        redis.lpush(inboxKey, ''),
        redis.pexpire(inboxKey, INBOX_LIFE_MS),
        redis.sadd(bindingsOf(REPLY_EXCHANGE), binding),
        redis.pexpire(bindingsOf(REPLY_EXCHANGE), BINDING_LIFE_MS),
      ]);
      const channel = `/${address.space}.${pidbox}`;
      let reached = await publish(keyPrefix + channel, messages);
      // Before kombu 5.3, workers leave the prefix off the channel that they listen to.
      if (reached === 0 && keyPrefix && hasMailboxes) reached = await publish(channel, messages);
      expected = reached * messages.length;
      return reached;
    },

    async replies() {
      const fresh = await redis.lrange(inboxKey, 0, -2 - taken);
      taken += fresh.length;
      return fresh.map(unwrap).map(toReply);
    },

    mailboxes,
    close: tidy,
  };
};

async function open({ host, port, username, password, tls, space }: Address, signal: AbortSignal, last: () => void) {
  const { Redis } = await loadClient('ioredis@5', () => import('ioredis'));
  signal.throwIfAborted();
  const once = { lazyConnect: true, retryStrategy: null, enableOfflineQueue: false, disconnectTimeout: 100 };
  const bare = { enableReadyCheck: false, disableClientInfo: true };
  const redis = new Redis({ host, port, username, password, tls, ...once, ...bare });
  let isOpen = false;
  signal.addEventListener('abort', () => {
    if (isOpen) last();
    redis.disconnect();
  });
  // The client tells the reason for a failed connection to this listener alone.
  await new Promise((resolve, reject) => void redis.on('error', reject).connect().then(resolve, reject));
  // Left to the client, a failure here would leave us reading database 0.
  if (space !== '0') await redis.select(space);
  isOpen = true;
  return redis;
}

function wrap(body: string, exchange: string): string {
  return JSON.stringify({
    body: Buffer.from(body).toString('base64'),
    'content-encoding': 'utf-8',
    'content-type': 'application/json',
    headers: {},
    properties: { body_encoding: 'base64', delivery_tag: randomUUID(), delivery_info: { exchange, routing_key: '' } },
  });
}

const unwrap = (message: string): Envelope => parseObject(message) ?? {};

function toReply({ headers, body = '', 'content-type': contentType }: Envelope): Reply {
  return { ticket: headers?.ticket, contentType, body: Buffer.from(body, 'base64').toString() };
}
