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
  /** RabbitMQ tells nothing of a queue that is exclusive to another connection. */
  readonly isLocked?: boolean;
}

/** A task that a worker has fetched and not acknowledged. */
export interface FetchedTask {
  readonly id: string | undefined;
  /** Those that it would be restored to. */
  readonly queues: readonly string[];
  readonly isDue: boolean;
}

/** What a broker keeps of such tasks. */
export interface Fetched {
  readonly tasks: readonly FetchedTask[];
  /** How many more there may be, which were too much to read. */
  readonly unread: number;
  readonly isForbidden?: boolean;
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
  /**
   * Notes the tasks that are fetched now, and gives a way to read those of them that still are. Only Redis needs it, as
   * RabbitMQ puts a lost worker's tasks back by itself.
   */
  noteFetched?(): Promise<(now: number) => Promise<Fetched>>;
  /** Sends messages to every worker. Gives the number of workers reached, answering or not, which only Redis says. */
  broadcast(messages: (replyTo: ReplyTo) => readonly string[]): Promise<number | undefined>;
  /** The answers that have come since the last call. */
  replies(): Promise<readonly Reply[]>;
  /** The names of workers that may be connected: exactly those among `known` on RabbitMQ, and dead ones too on Redis. */
  mailboxes(known: readonly string[]): Promise<readonly string[]>;
  /** Removes what the broadcast needed, and says goodbye. */
  close(): Promise<void>;
}

/** How a connection ends early. */
export interface Lifeline {
  /** The connection is dropped when it aborts, which the caller sees to in every case. */
  readonly signal: AbortSignal;
  /** Called if the replies pass their limit. */
  readonly onExcess: () => void;
}

export type Connect = (address: Address, settings: BrokerSettings, lifeline: Lifeline) => Promise<Broker>;
