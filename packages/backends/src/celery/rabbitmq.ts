import { randomUUID } from 'node:crypto';
import { parseDuration } from '@prescale/core';
import type { Channel, SocketOptions } from 'amqplib';
import { loadClient } from '../shared/load-client.js';
import type { Connect, Reply } from './broker.js';

const NOT_FOUND = 404;
const ignore = () => {};

/** Speaks AMQP alone, so the management plugin is not needed. It declares one queue, which ends with the connection. */
export const connectRabbitMq: Connect = async ({ host, port, username, password, space, tls }, settings, signal) => {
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
  const openChannel = async () => (await connection.createChannel()).on('error', ignore);
  const arrived: Reply[] = [];
  let probe: Channel | undefined;

  // Asking after something that does not exist closes the channel.
  async function find<T>(check: (channel: Channel) => Promise<T>): Promise<T | undefined> {
    try {
      return await check((probe ??= await openChannel()));
    } catch (error) {
      if ((error as { code?: unknown }).code !== NOT_FOUND) throw error;
      return (probe = undefined);
    }
  }
  const findQueue = (name: string) => find((channel) => channel.checkQueue(name));

  return {
    async queue(name) {
      const found = await findQueue(name);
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
      for (const name of known) if ((await findQueue(`${name}.${pidbox}`))?.consumerCount) connected.push(name);
      return connected;
    },

    close: () => connection.close(),
  };
};
