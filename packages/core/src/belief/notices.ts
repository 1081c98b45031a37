import type { Notice } from '../contracts/context.js';
import type { Doubt } from '../frame/doubt.js';
import type { Era } from './era.js';

const SAID = {
  partial: { code: 'signal-partial', effect: 'It can raise the count, and does not lower it' },
  wild: { code: 'signal-wild', effect: 'It is followed only if the next samples confirm it' },
  surge: { code: 'signal-wild', effect: 'It is followed while it lasts, and not learned' },
  collapse: { code: 'signal-collapsed', effect: 'The count follows it slowly, over two hours' },
  counter: { code: 'signal-counter', effect: 'Until then the count is held' },
} as const;

/** What to say when the doubt about a source has gone from one kind to another, if anything. */
export function doubtNotice(source: string, was: Doubt['kind'] | undefined, doubt: Doubt | undefined): Notice[] {
  const data = { source };
  if (doubt) {
    const { code, effect } = SAID[doubt.kind];
    if (was && SAID[was].code === code) return [];
    const message = `Doubting ${source}: ${doubt.reason}. ${effect}`;
    return [{ level: doubt.kind === 'counter' ? 'error' : 'warning', code, message, data }];
  }
  return was
    ? [{ level: 'info', code: 'signal-believed', message: `The values of ${source} are believed again`, data }]
    : [];
}

const CHANGES = { rise: 'has been far higher', fall: 'has been far lower', silence: 'has had no work' };

/** What to say when the newest era of a source is no longer the one that began at the step `was`, if anything. */
export function eraNotice(source: string, was: number | undefined, era: Era | undefined, stepMs: number): Notice[] {
  if (era?.from === was) return [];
  if (!era || era.from < was!) {
    const message = `The history of ${source} is at one scale again, and the forecast learns from it`;
    return [{ level: 'info', code: 'signal-rescaled', message, data: { source } }];
  }
  const since = era.from * stepMs;
  const effect = era.isFresh
    ? 'The forecast starts again from then, and the older history is kept'
    : 'That is now learned';
  const advice = era.cause === 'silence' ? '' : '. If its unit has changed, change capacityPerReplica to match';
  const message = `Since ${new Date(since).toISOString()}, ${source} ${CHANGES[era.cause]}. ${effect}${advice}`;
  return [{ level: 'warning', code: 'signal-rescaled', message, data: { source, since } }];
}
