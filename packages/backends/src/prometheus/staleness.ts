import { type Context, isPrescaleError } from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import type { Client } from './client.js';
import { type Selector, selectorsOf } from './selectors.js';

const LABEL = 'prescale_stale';

/**
 * Makes a function that names a selector which feeds `query` with nothing but old samples, if there is one.
 *
 * An answer's timestamp cannot show that, as it is the time of evaluation. Once collection stops, Prometheus repeats
 * a gauge for five minutes, and a `rate` sinks towards zero as its window empties.
 */
export function stalenessCheck(
  client: Client,
  query: string,
  maxAgeMs: number,
): (context: Context) => Promise<string | undefined> {
  const selectors = selectorsOf(query);
  const probe = selectors.map((selector, index) => probeOf(selector, index, maxAgeMs)).join(' or ');
  const warnUnchecked = standingWarning('staleness-unchecked');

  return async (context) => {
    if (selectors.length === 0) return undefined;
    try {
      const { series } = await client.instant(probe, context.now, context);
      warnUnchecked(undefined, context);
      return selectors.find((_, index) => series.some(({ labels }) => labels[LABEL] === `${index}`))?.series;
    } catch (error) {
      // The server took the query and refused our probe, so one of them is a dialect. That must not stop scaling.
      if (!isPrescaleError(error, 'invalid-options')) throw error;
      warnUnchecked(`The age of the samples behind the query cannot be checked. ${error.message}`, context);
      return undefined;
    }
  };
}

// A selector that matches nothing at all feeds the query nothing: `a or b` is not stale for want of `b`.
function probeOf({ series, range }: Selector, index: number, maxAgeMs: number): string {
  const noneRecent = `absent_over_time(${series}[${maxAgeMs}ms])`;
  const noneRead = range ? `absent_over_time(${series}[${range}])` : `absent(${series})`;
  return `label_replace(${noneRecent} unless on() ${noneRead}, "${LABEL}", "${index}", "", "")`;
}
