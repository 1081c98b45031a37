import { checkOptions, demandsProperties, type Duration, durationSchema, isPrescaleError } from '@prescale/core';
import { PrescaleError, resolveSizing, type Schema, type SizingOptions, sizingSchema } from '@prescale/core';
import { Option } from 'commander';
import type { Wish } from '../findings/inputs.js';
import { PREDICTORS_BY_FLAG } from '../predictors.js';
import { parseNumber } from '../text/format.js';
import { BACKTEST_FLAGS } from './flags.js';
import { toWish, type WishFlags } from './wish.js';

/** The flags of a backtest, checked. */
export interface Settings {
  readonly capacityPerReplica: number;
  readonly sizing: Omit<SizingOptions, 'events'>;
  /** The path of a file of known events. */
  readonly events: string | undefined;
  readonly warmup: Duration;
  readonly predictor: string;
  readonly model: string | undefined;
  readonly decisions: string | undefined;
  readonly report: string | undefined;
  readonly json: boolean;
  readonly hpaTarget: number | undefined;
  readonly alone: boolean;
  readonly wish: Wish;
  readonly price: number | undefined;
  readonly gpusPerReplica: number;
}

type Given = Partial<Omit<Settings, 'sizing' | 'wish'>> &
  WishFlags &
  Pick<Settings, 'capacityPerReplica'> &
  Settings['sizing'];

// A week shows the predictor each day of the week once.
const DEFAULT_WARMUP = '7d';

const positive: Schema = { type: 'number', exclusiveMinimum: 0 };
const schema: Schema = {
  type: 'object',
  required: ['capacityPerReplica'],
  properties: {
    capacityPerReplica: demandsProperties().capacityPerReplica!,
    ...sizingSchema.properties,
    warmup: durationSchema('The opening stretch that is not scored', '0s', '3650d', DEFAULT_WARMUP),
    predictor: { enum: Object.keys(PREDICTORS_BY_FLAG) },
    events: { type: 'string', minLength: 1 },
    model: { type: 'string', minLength: 1 },
    decisions: { type: 'string', minLength: 1 },
    report: { type: 'string', minLength: 1 },
    hpaTarget: positive,
    price: positive,
    budget: positive,
    spend: positive,
    gpusPerReplica: positive,
  },
};

/** Checks commander's values by the library's own rules, and words a fault in terms of the flags. */
export function toSettings(flags: Readonly<Record<string, unknown>>): Settings {
  const given = toOptions(flags);
  const { capacityPerReplica, warmup = DEFAULT_WARMUP, predictor = 'auto', ...rest } = given;
  const { events, model, decisions, report, json = false, ...others } = rest;
  const { hpaTarget, alone = false, goal, budget, spend, price, gpusPerReplica = 1, ...sizing } = others;
  try {
    checkOptions(schema, given);
    resolveSizing(sizing);
  } catch (error) {
    throw isPrescaleError(error) ? new PrescaleError(error.code, withFlagNames(error.message)) : error;
  }
  if (model !== undefined && !PREDICTORS_BY_FLAG[predictor]!.schema?.properties?.modelFile) {
    throw new PrescaleError('invalid-options', `--model is for the predictors auto and bi-lstm, not ${predictor}`);
  }
  const advice = { hpaTarget, alone, wish: toWish({ goal, budget, spend }, price), price, gpusPerReplica };
  return { capacityPerReplica, sizing, events, warmup, predictor, model, decisions, report, json, ...advice };
}

function toOptions(flags: Readonly<Record<string, unknown>>): Given {
  const entries = Object.entries(BACKTEST_FLAGS).map(([option, { name, value }]) => {
    const given = flags[new Option(name).attributeName()];
    const number = value === 'number' || value === 'count' ? parseNumber(String(given)) : NaN;
    // What is no number stays as text, for the checker to quote.
    return [option, Number.isNaN(number) ? given : number];
  });
  return Object.fromEntries(entries) as Given;
}

// A message opens with its option, and may compare it with another: "maxReplicas must be at least minReplicas (2)".
function withFlagNames(message: string): string {
  return message.replace(/^\w+|\w+(?= \(\d)/g, (option) => BACKTEST_FLAGS[option]?.name ?? option);
}
