import { type Run } from '../findings/runs.js';
import { costOf, goalInWords, gpuHoursOf, missesInWords, perMonth } from '../text/costs.js';
import type { LeftOut, Row, Service } from './findings.js';

export const nameOf = ({ name, isPool }: Pick<Row, 'name' | 'isPool'>): string => (isPool ? `pool ${name}` : name);

export const ADVICE = { ours: 'try prescale', plain: 'retune', today: 'keep' } as const;

export const spent = (run: Run, currency?: string): string => costOf(run, currency) ?? `${gpuHoursOf(run)} GPU-hours`;

export const inWords = (run: Run, currency?: string): string =>
  `${spent(run, currency)}${perMonth(run)}, with ${missesInWords(run.unserved)} of demand unserved`;

export const missedGoalInWords = ({ name, goal, proposal }: Service): string =>
  `${name} misses its goal of ${goalInWords(goal)} as proposed: ${missesInWords(proposal)} of its demand goes unserved.`;

export const leftOutInWords = ({ name, cause }: LeftOut): string => `${name}: ${cause.replace(/\.?$/, '.')}`;
