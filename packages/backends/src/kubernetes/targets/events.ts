import { createHash } from 'node:crypto';
import { type Context, isPrescaleError, type LoopEvent, MINUTE_MS, type Mode } from '@prescale/core';
import type { Api } from '../client/api.js';
import { type Right, rightsTo } from '../client/rights.js';
import { isUnserved } from '../client/unserved.js';

/** What Events are about, as it was last read. `kubectl describe` finds them by the `uid`. */
export interface Subject {
  readonly apiVersion: string;
  readonly kind: string;
  readonly name: string;
  readonly uid?: string;
  readonly mode?: Mode;
}

/** Events of one kind and cause, which share one object. */
interface Series {
  readonly name: string;
  readonly firstTimestamp: string;
  count: number;
  isSent: boolean;
}

const AT_ONCE = 10;
const THEN_EVERY_MS = MINUTE_MS;
const ASK_AGAIN_MS = 10 * MINUTE_MS;
const MOST_SERIES = 32;
// The limit of the newer Events API, through which these can be read too.
const MOST_BYTES = 1024;

const eventsIn = (namespace: string) => ({ apiVersion: 'v1', plural: 'events', namespace });

export const eventRights = (namespace: string): Right[] =>
  rightsTo(['create', 'patch'], eventsIn(namespace), 'show Events');

/** Writes Events. One that is over the rate still counts, and shows in the next write of its kind. */
export function eventRecorder(
  api: Api,
  namespace: string,
): (event: LoopEvent, subject: Subject, context: Context) => Promise<void> {
  const events = eventsIn(namespace);
  const known = new Map<string, Series>();
  // Apart, so that frequent scaling never crowds out a warning.
  const rations = { Normal: ration(), Warning: ration() };
  const refusedAt = new Map<'create' | 'patch', number>();

  function seriesOf({ code, level, time, data = {} }: LoopEvent, { name, uid }: Subject): Series {
    const key = JSON.stringify([uid, code, level, data.error, data.source, data.demand, data.accepted, data.mode]);
    const suffix = createHash('sha256').update(`${key} ${time}`).digest('hex').slice(0, 16);
    const fresh = { name: `${name.slice(0, 200).replace(/[-.]+$/, '')}.${suffix}`, firstTimestamp: stamp(time) };
    const series = known.get(key) ?? { ...fresh, count: 0, isSent: false };
    known.delete(key);
    known.set(key, series);
    if (known.size > MOST_SERIES) known.delete(known.keys().next().value!);
    return series;
  }

  /** A missing right rejects once, and is then tried again now and then in silence. */
  async function ifAllowed(verb: 'create' | 'patch', now: number, call: () => Promise<unknown>): Promise<void> {
    if (Math.abs(now - (refusedAt.get(verb) ?? -Infinity)) < ASK_AGAIN_MS) return;
    try {
      await call();
      refusedAt.delete(verb);
    } catch (error) {
      if (!isUnserved(error) || (verb === 'patch' && error.code === 'not-found')) throw error;
      const isNews = refusedAt.size === 0;
      refusedAt.set(verb, now);
      if (isNews) throw error;
    }
  }

  return async (event, subject, context) => {
    const { mode, ...reference } = subject;
    if (mode === 'shadow') return;
    const series = seriesOf(event, subject);
    series.count += 1 + (Number(event.data?.repeats) || 0);
    const type = event.level === 'info' ? 'Normal' : 'Warning';
    if (!rations[type](context.now)) return;

    const { name, count, firstTimestamp } = series;
    const latest = { count, message: shortened(event.message), lastTimestamp: stamp(event.time) };
    if (series.isSent && !refusedAt.has('create')) {
      try {
        return await ifAllowed('patch', context.now, () => api.patch({ ...events, name }, latest, context));
      } catch (error) {
        // The cluster drops an Event after an hour.
        if (!isPrescaleError(error, 'not-found')) throw error;
      }
    }
    const origin = { source: { component: 'prescale' }, reportingComponent: 'prescale' };
    const about = { involvedObject: { ...reference, namespace }, type, reason: reasonOf(event.code), firstTimestamp };
    const object = { apiVersion: 'v1', kind: 'Event', metadata: { name, namespace }, ...origin, ...about, ...latest };
    await ifAllowed('create', context.now, () => {
      // Before the answer, which may be lost.
      series.isSent = true;
      return api.create(events, object, context);
    });
  };
}

/** Returns a function that says whether one more write may go now. */
function ration(): (now: number) => boolean {
  let left = AT_ONCE;
  let time: number | undefined;
  return (now) => {
    left = Math.min(AT_ONCE, left + Math.max(0, now - (time ?? now)) / THEN_EVERY_MS);
    time = now;
    if (left < 1) return false;
    left--;
    return true;
  };
}

const stamp = (time: number): string => new Date(time).toISOString().replace(/\.\d+Z$/, 'Z');

/** `WriteFailed` for `write-failed`. */
const reasonOf = (code: string): string =>
  code.replace(/(?:^|-)(\w)/g, (_, first: string) => first.toUpperCase()).slice(0, 128);

function shortened(message: string): string {
  if (Buffer.byteLength(message) <= MOST_BYTES) return message;
  const { read } = new TextEncoder().encodeInto(message, new Uint8Array(MOST_BYTES - 3));
  return `${message.slice(0, read)}...`;
}
