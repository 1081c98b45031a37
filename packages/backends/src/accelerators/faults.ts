import type { Context } from '@prescale/core';

/** A card that cannot be used until it is reset or replaced. */
export interface CardFault {
  /** The name of its node, or of a DaemonSet's pod on that node. */
  readonly node: string;
  /** Tells it from the node's other cards: its UUID, say. */
  readonly card: string;
  /** Its place among the node's cards, from 0. */
  readonly index?: number;
  /** For a person, such as `XID 79`. */
  readonly reason: string;
  /** When it was last seen, in epoch milliseconds. A node made since then merely has the same name. */
  readonly seenAt?: number;
}

/** Knows which cards have failed. */
export interface CardFaultSource {
  /** All that are faulty now. It rejects if it cannot tell, and then the last answer stands. */
  faultyCards(context: Context): Promise<readonly CardFault[]>;
}
