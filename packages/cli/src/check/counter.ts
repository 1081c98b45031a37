import { createHistory, type Missing, type Notice, type Sample } from '@prescale/core';
import { COUNTER_REMEDY, countingMs, mostPlausible } from '@prescale/core/internal';
import { figure } from '../text/format.js';

/** Says whether a demand is a running total. Without a history that shows it, the size of its value must do. */
export function noticesOfCounter(
  past: readonly Sample[],
  present: Sample | Missing,
  capacityPerReplica: number,
): Notice[] {
  const plausible = mostPlausible(capacityPerReplica, 0);
  const stepMs = past.slice(1).reduce((least, { time }, i) => Math.min(least, time - past[i]!.time), Infinity);
  if (past.length > 2) {
    if (!countingMs(createHistory({ values: past.map(({ value }) => value), stepMs }), plausible)) return [];
    const message = `It only ever rises, as a counter does, so the count would be held. ${COUNTER_REMEDY}`;
    return [{ level: 'error', code: 'signal-counter', message }];
  }
  if ('missing' in present || present.value <= plausible) return [];
  const replicas = figure(present.value / capacityPerReplica, 0);
  const message = `It would take ${replicas} replicas, so it may be a counter. ${COUNTER_REMEDY}`;
  return [{ level: 'warning', code: 'signal-counter', message }];
}
