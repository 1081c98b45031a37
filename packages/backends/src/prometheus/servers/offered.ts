import { STANDING_SHARE } from './queueing.js';

/** Requests a second, and requests at once. */
export type Traffic = Readonly<Record<'arrived' | 'finished' | 'running' | 'waiting', number>>;

/** With next to nothing finishing, the ratio of the rates says nothing. */
const MOST_OVERLOAD = 10;

/**
 * The requests that would be running had the replicas kept up, where `held` are running or waiting. Nothing, unless a
 * queue stands. By Little's law each request runs for `running / finished` seconds.
 */
export function offeredOf(held: number, { arrived, finished, running, waiting }: Traffic): number | undefined {
  if (running === 0 || waiting < Math.max(1, STANDING_SHARE * running)) return undefined;
  const overload = arrived < MOST_OVERLOAD * finished ? arrived / finished : MOST_OVERLOAD;
  // A fleet that kept up would hold only some of the requests that are here now.
  return Math.min(held, running * overload);
}
