import type { Run } from '../findings/runs.js';
import { goalInWords, missesInWords, perMonth, spent } from '../text/costs.js';
import type { LeftOut, Row, Service } from './findings.js';

export const nameOf = ({ name, isPool }: Pick<Row, 'name' | 'isPool'>): string => (isPool ? `pool ${name}` : name);

export const ADVICE = { ours: 'try prescale', plain: 'retune', today: 'keep' } as const;

export const inWords = (run: Run, currency?: string): string =>
  `${spent(run, currency)}${perMonth(run)}, with ${missesInWords(run.unserved)} of demand unserved`;

export const missedGoalInWords = ({ name, goal, proposal }: Service): string =>
  `${name} misses its goal of ${goalInWords(goal)} as proposed: ${missesInWords(proposal)} of its demand goes unserved.`;

export const leftOutInWords = ({ name, cause }: LeftOut): string => `${name}: ${cause.replace(/\.?$/, '.')}`;
