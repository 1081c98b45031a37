import type { Observable, Unsubscribable } from 'rxjs';
import { type MetricSource, type Sample, SIGNAL_KINDS, type SignalKind } from './contracts/source.js';
import { toPrescaleError } from './errors.js';
import { aborted } from './frame/calls.js';
import { checkOptions } from './options/check-options.js';
import { requireMethods } from './options/require-methods.js';
import { durationSchema, type Schema } from './options/schema.js';
import { type Clock, systemClock } from './time/clock.js';
import { type Duration, parseDuration } from './time/duration.js';

/** What a stream measures, and how long its values stay fresh. */
export interface FromObservableOptions {
  /** What the values measure. Default `arrivals`. */
  kind?: SignalKind;
  /** A value older than this is missing. Default: two intervals, and at least `2m`. */
  maxAge?: Duration;
  /** Gives plain numbers their time as they arrive, so pass the loop's if it has its own. Default: the system's. */
  clock?: Clock;
}

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    kind: { enum: SIGNAL_KINDS, default: 'arrivals', description: 'What the values measure. Default arrivals' },
    maxAge: durationSchema('How long a value stays fresh. Default: two intervals, and at least 2m', '1s', '7d'),
    clock: { description: "Where time comes from. Default: the system's clock" },
  },
};

/**
 * Makes a source of a host's own stream of numbers or samples. It subscribes at once, and until `unsubscribe`.
 * A value goes missing after `maxAge`, so a stream that emits only on a change has to repeat itself.
 * An error in the stream fails one read, and the next read subscribes again.
 *
 * To repeat a `BehaviorSubject`, pass `combineLatest([rate$, timer(0, 30_000)], (rate) => rate)`.
 */
export function fromObservable(
  values: Observable<number | Sample>,
  { clock = systemClock, ...options }: FromObservableOptions = {},
): MetricSource & Unsubscribable {
  checkOptions(schema, options);
  requireMethods(['clock'], clock, 'a clock', ['now']);
  let newest: Sample | undefined;
  let failure: { error: unknown; reported: boolean } | undefined;
  const subscribe = (): Unsubscribable =>
    values.subscribe({
      next: (value) => (newest = typeof value === 'number' ? { time: clock.now(), value } : value),
      error: (error: unknown) => (failure = { error, reported: false }),
    });
  let subscription = subscribe();

  return {
    kind: options.kind ?? 'arrivals',
    maxAgeMs: options.maxAge ? parseDuration(options.maxAge) : undefined,
    read({ signal }) {
      if (signal.aborted) return Promise.reject(aborted());
      if (failure?.reported) {
        failure = undefined;
        subscription = subscribe();
      }
      if (!failure) return Promise.resolve(newest ?? { missing: 'the stream has given no value yet' });
      failure.reported = true;
      return Promise.reject(toPrescaleError(failure.error));
    },
    unsubscribe() {
      failure = undefined;
      subscription.unsubscribe();
    },
  };
}
