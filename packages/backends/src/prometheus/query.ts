import type { Context } from '@prescale/core';
import type { SeriesAggregate } from '../shared/aggregate.js';
import type { Client } from './client.js';
import type { Selector } from './selectors.js';

/** A source's query, with what it takes to evaluate it. */
export interface Query {
  readonly client: Client;
  readonly text: string;
  readonly selectors: readonly Selector[];
  readonly aggregate: SeriesAggregate | undefined;
  readonly maxAgeMs: number;
  /** Takes the server's warnings with each answer. */
  readonly onWarnings: (warnings: string | undefined, context: Context) => void;
  /** Takes why the samples behind an answer could not be checked, or `undefined` if they were. */
  readonly onRefusal: (refusal: string | undefined, context: Context) => void;
}
