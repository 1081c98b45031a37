import type { Context, Sample, TimeRange } from '@prescale/core';
import type { SeriesAggregate } from '../shared/aggregate.js';
import type { Client } from './client.js';
import type { Probes } from './probes.js';
import type { Selector } from './selectors.js';

/** Finds what else is known of the samples at a time or in a range, and gives a function that adds it to each. */
export type Annotator = (when: number | TimeRange, context: Context) => Promise<(sample: Sample) => Sample>;

/** A source's query, with what it takes to evaluate it. */
export interface Query {
  readonly client: Client;
  readonly text: string;
  /** Text that gives the same during a page of history, and may be less work for the server. Default: `text`. */
  readonly textDuring?: (page: TimeRange, probes: Probes) => Promise<string>;
  /** Those whose samples show whether the query is being fed. */
  readonly selectors: readonly Selector[];
  readonly aggregate: SeriesAggregate | undefined;
  readonly maxAgeMs: number;
  readonly annotator?: Annotator;
  /** Takes the server's warnings with each answer. */
  readonly onWarnings: (warnings: string | undefined, context: Context) => void;
  /** Takes why the samples behind an answer could not be checked, or `undefined` if they were. */
  readonly onRefusal: (refusal: string | undefined, context: Context) => void;
}
