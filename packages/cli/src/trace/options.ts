import { checkOptions, type Duration, durationSchema, type Schema } from '@prescale/core';
import { sizingSchema } from '@prescale/core/internal';
import type { FlagTable } from '../flag-table.js';
import { READING_FLAGS, TOKEN_FLAGS } from './flags.js';

export type DateOrder = 'dmy' | 'mdy' | 'ymd';
export type TimeUnit = 's' | 'ms' | 'days';
export type Decimal = 'point' | 'comma';
type ColumnOf = 'time' | 'replicas' | 'utilization' | 'latency';
type NameFlag = 'column' | 'weight' | `${ColumnOf}Column` | keyof typeof TOKEN_FLAGS;

/** How to read a file. Each is the flag of the same name, and what is not given is found from the file. */
export interface ReadingOptions extends Readonly<Partial<Record<NameFlag, string>>> {
  /** Of times with no offset. Default: UTC. */
  readonly timezone?: string;
  readonly where?: readonly string[];
  readonly sideColumn?: readonly string[];
  readonly timeUnit?: TimeUnit;
  readonly dateOrder?: DateOrder;
  readonly decimal?: Decimal;
  readonly gaps?: 'missing' | 'zero';
  readonly step?: Duration;
  readonly rows?: 'requests' | 'samples';
  /** No flag: whether to read the requests that arrive with their tokens, in place of a demand in any unit. */
  readonly withTokens?: boolean;
}

const name: Schema = { type: 'string', minLength: 1 };
const RULES: Readonly<Record<string, Schema>> = {
  timezone: sizingSchema.properties.timezone,
  sideColumn: { type: 'array', items: name },
  where: { type: 'array', items: name },
  timeUnit: { enum: ['s', 'ms', 'days'] },
  dateOrder: { enum: ['dmy', 'mdy', 'ymd'] },
  decimal: { enum: ['point', 'comma'] },
  gaps: { enum: ['missing', 'zero'] },
  step: durationSchema('The time between steps', '1s', '1d'),
  rows: { enum: ['requests', 'samples'] },
};
const FLAGS: FlagTable = { ...READING_FLAGS, ...TOKEN_FLAGS };
const MARKS = new Map<unknown, string>(Object.entries({ '.': 'point', ',': 'comma' }));

/** Picks the reading flags and `--timezone` out of commander's values, and checks them. */
export function toReadingOptions(flags: object): ReadingOptions {
  const given = flags as Readonly<Record<string, unknown>>;
  const options: Record<string, unknown> = {};
  for (const key of ['timezone', ...Object.keys(FLAGS)]) {
    if (given[key] === undefined) continue;
    const flag = FLAGS[key]?.name ?? `--${key}`;
    const value = key === 'decimal' ? (MARKS.get(given[key]) ?? given[key]) : given[key];
    options[key] = FLAGS[key]?.repeats ? [value].flat() : value;
    checkOptions({ type: 'object', properties: { [flag]: RULES[key] ?? name } }, { [flag]: options[key] });
  }
  return options;
}
