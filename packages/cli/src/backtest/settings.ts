import { checkOptions, demandsProperties, type Duration, durationSchema, isPrescaleError } from '@prescale/core';
import { PrescaleError, resolveSizing, type Schema, type SizingOptions, sizingSchema } from '@prescale/core';
import { Option } from 'commander';
import { PREDICTORS_BY_FLAG } from '../predictors.js';
import { parseNumber } from '../text/format.js';
import { BACKTEST_FLAGS } from './flags.js';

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
  readonly json: boolean;
}

type Given = Partial<Omit<Settings, 'sizing'>> & Pick<Settings, 'capacityPerReplica'> & Settings['sizing'];

// A week shows the predictor each day of the week once.
const DEFAULT_WARMUP = '7d';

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
  },
};

/** Checks commander's values by the library's own rules, and words a fault in terms of the flags. */
export function toSettings(flags: Readonly<Record<string, unknown>>): Settings {
  const given = toOptions(flags);
  const { capacityPerReplica, warmup = DEFAULT_WARMUP, predictor = 'auto', ...rest } = given;
  const { events, model, decisions, json = false, ...sizing } = rest;
  try {
    checkOptions(schema, given);
    resolveSizing(sizing);
  } catch (error) {
    throw isPrescaleError(error) ? new PrescaleError(error.code, withFlagNames(error.message)) : error;
  }
  if (model !== undefined && !PREDICTORS_BY_FLAG[predictor]!.schema?.properties?.modelFile) {
    throw new PrescaleError('invalid-options', `--model is for the predictors auto and bi-lstm, not ${predictor}`);
  }
  return { capacityPerReplica, sizing, events, warmup, predictor, model, decisions, json };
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
