import type { Address } from './address.js';
import type { BrokerSettings } from './options.js';

/** One queue, as the broker sees it. */
export interface QueueState {
  /** Whether the broker shows any trace of it. */
  readonly exists: boolean;
  /** Messages that no worker has fetched. */
  readonly length: number;
  /** Those of them whose ETA is known to lie ahead. */
  readonly notDue: number;
  /** How many workers consume it, answering or not. Only RabbitMQ says. */
  readonly consumers?: number;
}

/** A worker's answer to one command. */
export interface Reply {
  readonly ticket: unknown;
  readonly contentType: unknown;
  readonly body: string;
}

/** Where workers are to send their answers. */
export interface ReplyTo {
  readonly exchange: string;
  readonly routing_key: string;
}

/** One connection to a broker. It lasts for one survey, so nothing keeps the process alive or needs reconnecting. */
export interface Broker {
  queue(name: string, now: number): Promise<QueueState>;
  /** Sends messages to every worker. Gives the number of workers reached, answering or not, which only Redis says. */
  broadcast(messages: (replyTo: ReplyTo) => readonly string[]): Promise<number | undefined>;
  /** The answers that have come since the last call. */
  replies(): Promise<readonly Reply[]>;
  /** The names of workers that may be connected: exactly those among `known` on RabbitMQ, and dead ones too on Redis. */
  mailboxes(known: readonly string[]): Promise<readonly string[]>;
  /** Removes what the broadcast needed, and says goodbye. */
  close(): Promise<void>;
}

/** Connects. The connection is dropped when `signal` aborts, which the caller sees to in every case. */
export type Connect = (address: Address, settings: BrokerSettings, signal: AbortSignal) => Promise<Broker>;
