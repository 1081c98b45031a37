import {
  checkOptions,
  type Duration,
  durationSchema,
  isPrescaleError,
  type Objective,
  PrescaleError,
  type Schema,
  SECOND_MS,
  type SizingOptions,
  type Tiers,
} from '@prescale/core';
import {
  demandsProperties,
  OBJECTIVE_GOAL,
  objectiveSchema,
  resolveSizing,
  sizingSchema,
} from '@prescale/core/internal';
import { Option } from 'commander';
import type { Wish } from '../findings/simulated.js';
import type { Flags } from '../flag-table.js';
import { flagError } from '../input-errors.js';
import type { GivenHpa } from '../live/todays-hpa.js';
import { quoted } from '../text/format.js';
import { parseNumber } from '../text/parse-number.js';
import { type AllowanceFlags, toAllowance } from './allowance.js';
import { BACKTEST_FLAGS } from './flags.js';
import { objectiveOf } from './objective/objective-flags.js';

/** The flags of a backtest, checked, and laid over the settings of its workload if it has one. */
export interface Settings {
  /** Absent if it is to be estimated, or learned for an objective. */
  readonly capacityPerReplica?: number;
  readonly objective?: Objective;
  /** The text of `--engine`. */
  readonly engine?: string;
  readonly sizing: SizingOptions;
  /** The path of a file of known events. */
  readonly events?: string;
  readonly warmup?: Duration;
  readonly decisions?: string;
  readonly timeline?: string;
  readonly report?: string;
  readonly json: boolean;
  readonly hpa: GivenHpa;
  readonly alone: boolean;
  /** In the unit of the recorded latency. */
  readonly latencyGoal?: number;
  readonly wish: Wish;
  readonly price?: number;
  readonly tiers?: Tiers;
  readonly currency?: string;
  readonly gpusPerReplica: number;
}

interface Given
  extends
    Partial<Omit<Settings, 'sizing' | 'wish' | 'hpa' | 'latencyGoal' | 'objective'>>,
    Objective,
    Omit<SizingOptions, 'events'>,
    AllowanceFlags {
  readonly hpa?: string;
  readonly hpaTargetUtilization?: number;
  readonly hpaConcurrency?: number;
  readonly hpaMin?: number;
  readonly hpaScaleDownWindow?: Duration;
  readonly latencyGoal?: string;
}

/** A workload's settings, under the names of the flags that override them. */
export type Defaults = Given & {
  readonly knownEvents?: SizingOptions['events'];
  readonly tiers?: Tiers;
  /** Whether any backend in its file has tiers. */
  readonly hasPrices?: boolean;
};

const KUBERNETES_NAME = '[a-z0-9]([-a-z0-9.]*[a-z0-9])?';

const positive: Schema = { type: 'number', exclusiveMinimum: 0 };
const path: Schema = { type: 'string', minLength: 1 };
const schema: Schema = {
  type: 'object',
  properties: {
    capacityPerReplica: demandsProperties().capacityPerReplica!,
    ...objectiveSchema.properties,
    ...sizingSchema.properties,
    warmup: durationSchema('The opening stretch that is not scored', '0s', '3650d'),
    ...{ engine: path, events: path, decisions: path, timeline: path, report: path },
    currency: { type: 'string', pattern: '^[A-Za-z]{3}$', patternHint: 'a code of three letters, such as EUR' },
    hpa: {
      type: 'string',
      pattern: `^${KUBERNETES_NAME}/${KUBERNETES_NAME}$`,
      patternHint: 'NAMESPACE/NAME, such as ml/llama',
    },
    hpaMin: sizingSchema.properties.maxReplicas,
    hpaScaleDownWindow: durationSchema('How long the HPA waits to scale down', '0s', '1h'),
    ...{
      hpaTargetUtilization: positive,
      hpaConcurrency: positive,
      price: positive,
      gpuHoursPerMonth: positive,
      costPerMonth: positive,
      gpusPerReplica: positive,
    },
  },
};

/** Checks commander's values by the library's own rules, and words a fault in terms of the flags. */
export function toSettings(flags: Flags, { knownEvents, tiers, hasPrices, ...defaults }: Defaults = {}): Settings {
  const flagged = toOptions(flags);
  const given: Given = {
    ...defaults,
    // A goal that the workload lacks does the work of the settings that it has.
    ...(flagged.goal &&
      !defaults.goal && { targetUtilization: undefined, quantile: undefined, releaseQuantile: undefined }),
    // An HPA that is named outright is meant, whatever the workload's backend.
    ...(flagged.hpa && { alone: false }),
    ...flagged,
    ...(flagged.goal === '0' && { goal: '0%' }),
  };
  const { capacityPerReplica: stated, firstToken, perToken, latency, engine, warmup, ...rest } = given;
  const { events, decisions, timeline, currency, report, json = false, alone = false, latencyGoal, ...others } = rest;
  const {
    hpa,
    hpaTargetUtilization,
    hpaConcurrency: concurrency,
    hpaMin,
    hpaScaleDownWindow,
    gpuHoursPerMonth,
    costPerMonth,
    price,
    gpusPerReplica = 1,
    ...own
  } = others;
  const objective = objectiveOf({ firstToken, perToken, latency }, flags);
  const capacityPerReplica = objective ? undefined : stated;
  const sizing = { ...own, ...(objective && { goal: own.goal ?? OBJECTIVE_GOAL }), events: knownEvents };

  if ((sizing.lead as string) === 'auto') {
    throw flagError(
      'a backtest cannot measure a lead of auto. Give --lead, the time from ordering a replica until it serves',
    );
  }
  try {
    checkOptions(schema, given);
    resolveSizing(sizing);
  } catch (error) {
    throw isPrescaleError(error) ? new PrescaleError(error.code, withFlagNames(error.message)) : error;
  }
  if (!objective && capacityPerReplica === undefined && (flags.replicasColumn ?? flags.replicasQuery) === undefined) {
    const otherwise =
      'To have it estimated, give the recorded replicas and their utilisation or latency. For an LLM server, give an ' +
      'objective in its place, such as --first-token 2s --per-token 50ms';
    throw flagError(
      `--capacity is required, and must be a number above 0: the demand that one replica serves. ${otherwise}`,
    );
  }

  if (tiers && costPerMonth !== undefined)
    throw flagError('--cost-per-month needs one price, and the workload has tiers. Use --gpu-hours-per-month');
  const isPriced = price !== undefined || hasPrices === true;
  if (currency !== undefined && !isPriced) throw flagError('--currency needs --price, the cost of one GPU for an hour');

  const [namespace, name] = hpa?.split('/') ?? [];
  const limits = { minReplicas: hpaMin, maxReplicas: flagged.maxReplicas, scaleDownWindow: hpaScaleDownWindow };
  return {
    ...{ capacityPerReplica, sizing, events, warmup, decisions, report, json, alone, gpusPerReplica },
    price: tiers ? undefined : price,
    ...{ objective, engine, timeline, tiers, currency: isPriced ? (currency?.toUpperCase() ?? 'USD') : undefined },
    hpa: {
      id: namespace && name ? { namespace, name } : undefined,
      target: hpaTargetUtilization,
      assumedTarget: flagged.targetUtilization ?? defaults.targetUtilization,
      concurrency,
      ...limits,
    },
    latencyGoal: latencyGoal === undefined ? undefined : toLatency(latencyGoal),
    wish: {
      goal: resolveSizing(sizing).goal,
      allowance: toAllowance({ gpuHoursPerMonth, costPerMonth }, price, currency),
    },
  };
}

function toOptions(flags: Flags): Given {
  const entries = Object.entries(BACKTEST_FLAGS).flatMap(([option, { name, value }]) => {
    const given = flags[new Option(name).attributeName()];
    const number = value === 'number' || value === 'count' ? parseNumber(String(given)) : NaN;
    // What is no number stays as text, for the checker to quote.
    return given === undefined ? [] : [[option, Number.isNaN(number) ? given : number]];
  });
  return Object.fromEntries(entries) as Given;
}

function toLatency(text: string): number {
  const goal = /^[\d.]*\dm?s$/.test(text)
    ? parseNumber(text.replace(/m?s$/, '')) / (text.endsWith('ms') ? SECOND_MS : 1)
    : parseNumber(text);
  if (goal > 0 && Number.isFinite(goal)) return goal;
  throw flagError(
    `--latency-goal must be a time such as 2s or 500ms, or a number in the latency's unit, not ${quoted(text)}`,
  );
}

// A message opens with its option, and may compare it with another: "maxReplicas must be at least minReplicas (2)".
function withFlagNames(message: string): string {
  return message.replace(/^\w+|\w+(?= \(\d)/g, (option) => BACKTEST_FLAGS[option]?.name ?? option);
}
