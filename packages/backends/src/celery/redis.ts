import { randomBytes } from 'node:crypto';
import { MINUTE_MS, optionError, SECOND_MS } from '@prescale/core';
import { loadClient } from '../shared/load-client.js';
import type { Address } from './address.js';
import type { Connect, Lifeline } from './broker.js';
import { isDue, toReply, unwrap, wrap } from './envelope.js';
import { peekWithin } from './peek.js';
import { limitReplies, MOST_PEEKED_BYTES } from './reply-limit.js';
import { noteUnacked } from './unacked.js';

// Ours alone, so that its key may expire.
const REPLY_EXCHANGE = 'reply.prescale.pidbox';
// Only a crash leaves keys to expire. The binding goes first, so that a late answer cannot make the list anew.
const BINDING_LIFE_MS = 2 * MINUTE_MS;
const INBOX_LIFE_MS = 3 * MINUTE_MS;
// A list with this many due tasks needs workers, whatever the ETAs of the rest are.
const ENOUGH_DUE = 100;

/** Speaks the layout that kombu gives Redis: lists for queues, sets for bindings, and a channel for broadcasts. */
export const connectRedis: Connect = async (address, settings, lifeline) => {
  const { keyPrefix, separator, prioritySteps, controlExchange } = settings;
  const pidbox = `${controlExchange}.pidbox`;
  const bindingsOf = (exchange: string) => `${keyPrefix}_kombu.binding.${exchange}`;
  // No punctuation, which might be the separator.
  const inbox = `prescale${randomBytes(12).toString('hex')}`;
  const [inboxKey, binding] = [keyPrefix + inbox, [inbox, '', inbox].join(separator)];
  let [taken, expected] = [0, 0];
  const peek = peekWithin(MOST_PEEKED_BYTES / 2);

  const redis = await open(address, lifeline, () => void tidy().catch(() => {}));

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

  /** From the end that workers take from. What is not read counts as due. */
  async function measure(list: string, now: number) {
    const length = await redis.llen(list);
    let [due, notDue] = [0, 0];
    for await (const batch of peek(length, (start, count) => redis.lrange(list, -start - count, -start - 1))) {
      const dueNow = batch.filter((message) => isDue(unwrap(message), now)).length;
      [due, notDue] = [due + dueNow, notDue + batch.length - dueNow];
      if (due >= ENOUGH_DUE) break;
    }
    return { length, notDue };
  }

  return {
    async queue(name, now) {
      const lists = [...new Set(prioritySteps)].map((step) => keyPrefix + name + (step ? separator + step : ''));
      const [isBound, ...sizes] = await Promise.all([
        redis.exists(bindingsOf(name)),
        ...lists.map((list) => measure(list, now)),
      ]);
      const total = (key: 'length' | 'notDue') => sizes.reduce((sum, size) => sum + size[key], 0);
      return { exists: isBound > 0 || total('length') > 0, length: total('length'), notDue: total('notDue') };
    },

    noteFetched: () => noteUnacked(redis, settings, (exchange) => redis.smembers(bindingsOf(exchange))),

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

async function open(address: Address, { signal, onExcess }: Lifeline, last: () => void) {
  const { host, port, username, password, tls, space } = address;
  const { Redis } = await loadClient('ioredis@5', () => import('ioredis'));
  signal.throwIfAborted();
  const once = { lazyConnect: true, retryStrategy: null, enableOfflineQueue: false, disconnectTimeout: 100 };
  const bare = { enableReadyCheck: false, disableClientInfo: true };
  const redis = new Redis({ host, port, username, password, tls, ...once, ...bare });
  redis.once('connect', () => limitReplies(redis.stream, 'data', onExcess));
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
