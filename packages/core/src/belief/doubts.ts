import { formatAmount } from '../frame/decision.js';
import type { Doubt } from '../frame/doubt.js';
import { COUNTER_REMEDY } from './counter.js';

const against = (highest: number): string =>
  Number.isNaN(highest)
    ? 'far more than the replicas could serve'
    : `far above the highest so far, ${formatAmount(highest)}`;

export const partial = (reason: string): Doubt => ({ kind: 'partial', reason });

export function wild(value: number, highest: number): Doubt {
  return { kind: 'wild', reason: `${formatAmount(value)} is ${against(highest)}` };
}

export function surge(value: number, highest: number): Doubt {
  return { ...wild(value, highest), kind: 'surge' };
}

export function collapse(value: number, usual: number, forMs: number): Doubt {
  const reason = `${formatAmount(value)} is far below what is usual at this time, and it was ${formatAmount(usual)}`;
  return { kind: 'collapse', reason, forMs };
}

export function counter(forMs: number): Doubt {
  return { kind: 'counter', reason: `it only ever rises, as a counter does. ${COUNTER_REMEDY}`, forMs };
}
