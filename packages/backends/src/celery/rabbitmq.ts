import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import { parseDuration } from '@prescale/core';
import type { Channel, SocketOptions } from 'amqplib';
import { loadClient } from '../shared/load-client.js';
import type { Connect, Reply } from './broker.js';
import { limitReplies } from './reply-limit.js';

const NOT_FOUND = 404;
// Another connection has the queue to itself, as each worker has its control queue from Celery 5.7.
const LOCKED = 405;
const ignore = () => {};

/** Speaks AMQP alone, so the management plugin is not needed. It declares one queue, which ends with the connection. */
export const connectRabbitMq: Connect = async (address, settings, { signal, onExcess }) => {
  const { host, port, username, password, space, tls } = address;
  const { connect } = await loadClient('amqplib@2', () => import('amqplib'));
  signal.throwIfAborted();
  const pidbox = `${settings.controlExchange}.pidbox`;
  const vhost = encodeURIComponent(space);
  const connection = await connect(
    { protocol: tls ? 'amqps' : 'amqp', hostname: host, port, username, password, vhost },
    { ...tls, noDelay: true, signal } as SocketOptions,
  );
  // Every failure also rejects the call that it concerns.
  connection.on('error', ignore);
  // The client bounds a frame, but not a message, and its types leave out the socket.
  limitReplies((connection.connection as unknown as { stream: Socket }).stream, 'readable', onExcess);
  const openChannel = async () => (await connection.createChannel()).on('error', ignore);
  const arrived: Reply[] = [];
  let probe: Channel | undefined;

  // Asking after something that does not exist, or is locked, closes the channel.
  async function find<T>(check: (channel: Channel) => Promise<T>): Promise<T | 'locked' | undefined> {
    try {
      return await check((probe ??= await openChannel()));
    } catch (error) {
      const { code } = error as { code?: unknown };
      if (code !== NOT_FOUND && code !== LOCKED) throw error;
      probe = undefined;
      return code === LOCKED ? 'locked' : undefined;
    }
  }
  const findQueue = (name: string) => find((channel) => channel.checkQueue(name));

  return {
    async queue(name) {
      const found = await findQueue(name);
      if (found === 'locked') return { exists: true, length: 0, notDue: 0, isLocked: true };
      return { exists: !!found, length: found?.messageCount ?? 0, notDue: 0, consumers: found?.consumerCount ?? 0 };
    },

    async broadcast(messagesFor) {
      if (!(await find((channel) => channel.checkExchange(pidbox)))) return undefined;
      const channel = await openChannel();
      const { queue } = await channel.assertQueue(`prescale.${randomUUID()}`, { exclusive: true, durable: false });
      await channel.consume(
        queue,
        (message) => {
          if (!message) return;
          const { properties, content } = message;
          const ticket: unknown = properties.headers?.ticket;
          arrived.push({ ticket, contentType: properties.contentType, body: content.toString() });
        },
        { noAck: true },
      );
      const expiration = Math.ceil(parseDuration(settings.replyTimeout));
      const properties = { contentType: 'application/json', contentEncoding: 'utf-8', headers: {}, expiration };
      for (const body of messagesFor({ exchange: '', routing_key: queue })) {
        channel.publish(pidbox, '', Buffer.from(body), properties);
      }
      // Publishing has no answer, so a refusal shows in the next call.
      await channel.checkQueue(queue);
      return undefined;
    },

    replies: () => Promise.resolve(arrived.splice(0)),

    async mailboxes(known) {
      const connected: string[] = [];
      for (const name of known) {
        const found = await findQueue(`${name}.${pidbox}`);
        if (found === 'locked' || found?.consumerCount) connected.push(name);
      }
      return connected;
    },

    close: () => connection.close(),
  };
};
