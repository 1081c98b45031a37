import type { Settings } from '../frame/settings.js';
import type { Wiring } from '../frame/wiring.js';
import { type Duration, formatDuration, MINUTE_MS, parseDuration } from '../time/duration.js';
import { checkOptions, optionError } from './check-options.js';
import { type CalendarEvent, eventsSchema, type KnownEvent, resolveEvents } from './event-options.js';
import { durationSchema, MOST_REPLICAS, type Schema } from './schema.js';

/** How a forecast becomes a count. `predict`, `size` and `graduate` all take the same object. */
export interface SizingOptions {
  /** From ordering a replica until it serves. Default `10m`. */
  lead?: Duration;
  /** The fewest replicas. With 0, an idle workload goes to zero. Default 1. */
  minReplicas?: number;
  /**
   * The most replicas, whatever the demand. Required by `graduate` and `createAutoscaler`. Default elsewhere: no limit.
   */
  maxReplicas?: number;
  /**
   * The share of demand that may go unserved, such as `1%`. prescale then finds the cheapest `targetUtilization`,
   * `quantile`, `releaseQuantile` and `releaseAfter`, except for those that are given. Default: none.
   */
  goal?: string;
  /** The share of the replicas' capacity that the median forecast may fill. Default 0.7. */
  targetUtilization?: number;
  /** Replicas are ordered to cover this quantile of the forecast. Default 0.95. */
  quantile?: number;
  /** Replicas are kept while this quantile needs them. Default: `1 - 0.4 * (1 - quantile)`, which is 0.98 for 0.95. */
  releaseQuantile?: number;
  /** The most replicas added in a minute. May be a fraction. Default 20. */
  scaleUpPerMinute?: number;
  /** The same, during a burst. Default: three times `scaleUpPerMinute`. */
  burstScaleUpPerMinute?: number;
  /** How long a replica must be unneeded before it goes. Default: a third of the lead, and at least `5m`. */
  releaseAfter?: Duration;
  /**
   * With a minimum of 0, how long without work before the last replica goes. Default: twice the lead, or twice the last
   * wake from zero if that took longer.
   */
  idleAfter?: Duration;
  /** The IANA time zone that daily patterns and events follow. Default `UTC`. */
  timezone?: string;
  /** Launches, holidays and other events that are known in advance. Default: none. */
  events?: readonly CalendarEvent[];
}

/** `SizingOptions`, checked, with the defaults filled in and the durations in milliseconds. */
export interface Sizing extends Required<
  Omit<SizingOptions, 'lead' | 'goal' | 'releaseAfter' | 'idleAfter' | 'events'>
> {
  /** As a share of demand. */
  goal: number | undefined;
  /** The settings without a goal. */
  stated: Settings;
  /** Those of them that were given, which a goal leaves as they are. */
  fixed: Partial<Settings>;
  leadMs: number;
  /** How far ahead the plan looks: the lead, unless a pool needs more. */
  reachMs: number;
  releaseAfterMs: number;
  /** Absent where it follows from how long a start takes. */
  idleAfterMs: number | undefined;
  events: readonly KnownEvent[];
}

const count = { type: 'integer', maximum: MOST_REPLICAS } as const;
const quantile = { type: 'number', minimum: 0.5, maximum: 0.9999 } as const;
const positive = { type: 'number', exclusiveMinimum: 0 } as const;

/** The JSON Schema of `SizingOptions`. */
export const sizingSchema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    lead: durationSchema('The time from ordering a replica until it serves. Default 10m', '1s', '6h', '10m'),
    minReplicas: {
      ...count,
      minimum: 0,
      default: 1,
      description: 'The fewest replicas. With 0, an idle workload goes to zero. Default 1',
    },
    maxReplicas: {
      ...count,
      minimum: 1,
      description: 'The most replicas, whatever the demand. Required live, and unlimited by default in a simulation',
    },
    goal: {
      type: 'string',
      pattern: '^([0-9]{1,2}([.][0-9]+)?|[.][0-9]+) ?%$',
      patternHint: 'a percentage of demand with its sign, such as 1% or 0.1%',
      description:
        'The share of demand that may go unserved, such as 1%. prescale finds the cheapest settings that meet it. Default: none, or 1% with an objective',
    },
    targetUtilization: {
      ...positive,
      maximum: 1,
      default: 0.7,
      description: 'The share of capacity that the median forecast may fill. Default 0.7',
    },
    quantile: {
      ...quantile,
      default: 0.95,
      description: 'Replicas are ordered for this quantile of the forecast. Default 0.95',
    },
    releaseQuantile: {
      ...quantile,
      description:
        'Replicas are kept while this quantile needs them. Default: 1 - 0.4 * (1 - quantile), which is 0.98 for 0.95',
    },
    scaleUpPerMinute: {
      ...positive,
      default: 20,
      description: 'The most replicas added in a minute. May be a fraction. Default 20',
    },
    burstScaleUpPerMinute: {
      ...positive,
      description: 'The most replicas added in a minute during a burst. Default: three times scaleUpPerMinute',
    },
    releaseAfter: durationSchema(
      'How long a replica must be unneeded before it goes. Default: a third of the lead, and at least 5m',
      '0s',
      '7d',
    ),
    idleAfter: durationSchema(
      'With minReplicas 0, how long without work before the last replica goes. Default: twice the lead, or twice the last wake from zero if that took longer',
      '0s',
      '7d',
    ),
    timezone: {
      type: 'string',
      format: 'timezone',
      default: 'UTC',
      description: 'The IANA time zone that daily patterns and events follow. Default UTC',
    },
    events: eventsSchema,
  },
} as const satisfies Schema;

/** Checks the options, each alone and against one another, and fills in the defaults. */
export function resolveSizing(options: SizingOptions): Sizing {
  checkOptions(sizingSchema, options);
  const { minReplicas = 1, maxReplicas = MOST_REPLICAS, targetUtilization = 0.7, timezone = 'UTC' } = options;
  const { goal, scaleUpPerMinute = 20, burstScaleUpPerMinute = 3 * scaleUpPerMinute } = options;
  const { quantile = Math.min(0.95, (goal && options.releaseQuantile) || 1) } = options;
  // A replica is useless while it boots, so keeping one is made easier than ordering one.
  const { releaseQuantile = Number((1 - 0.4 * (1 - quantile)).toFixed(12)) } = options;
  const leadMs = parseDuration(options.lead ?? '10m');
  const fixed = {
    quantile: options.quantile,
    releaseQuantile: options.releaseQuantile,
    targetUtilization: options.targetUtilization,
    releaseAfterMs: options.releaseAfter ? parseDuration(options.releaseAfter) : undefined,
  };
  // Under five minutes the count follows jitter; over half a lead, holding costs more than it saves.
  const { releaseAfterMs = Math.max(leadMs / 3, 5 * MINUTE_MS) } = fixed;
  const settings = { quantile, releaseQuantile, targetUtilization, releaseAfterMs };

  requireAtLeast('maxReplicas', maxReplicas, 'minReplicas', minReplicas);
  requireAtLeast('releaseQuantile', releaseQuantile, 'quantile', quantile);
  requireAtLeast('burstScaleUpPerMinute', burstScaleUpPerMinute, 'scaleUpPerMinute', scaleUpPerMinute);
  return {
    leadMs,
    reachMs: leadMs,
    minReplicas,
    maxReplicas,
    goal: goal === undefined ? undefined : Number(`${parseFloat(goal).toFixed(12)}e-2`),
    ...settings,
    stated: { ...settings, floor: 0 },
    fixed,
    scaleUpPerMinute,
    burstScaleUpPerMinute,
    idleAfterMs: options.idleAfter ? parseDuration(options.idleAfter) : undefined,
    timezone,
    events: resolveEvents(options.events ?? [], timezone),
  };
}

/** The sizing for a frame, which may bring a learned lead or a pool's reach. One of these serves a whole workload. */
export type SizingAt = (frame: { leadMs?: number; reachMs?: number }) => Sizing;

export function sizingByFrame(options: SizingOptions): SizingAt {
  const stated = resolveSizing(options);
  let last = stated;
  return (frame) => {
    const leadMs = frame.leadMs ?? stated.leadMs;
    const reachMs = Math.max(leadMs, frame.reachMs ?? 0);
    if (leadMs === last.leadMs && reachMs === last.reachMs) return last;
    return (last = { ...resolveSizing({ ...options, lead: formatDuration(leadMs) }), reachMs });
  };
}

export function wiringOf(name: Wiring['name'], { lead, goal }: SizingOptions): Wiring {
  return { name, leadMs: lead ? parseDuration(lead) : undefined, hasGoal: goal !== undefined };
}

/** The sizing options among others. */
export function sizingOf(options: SizingOptions): SizingOptions {
  return Object.fromEntries(Object.entries(options).filter(([key]) => key in sizingSchema.properties));
}

/** The lead in whole ticks: a replica that becomes ready between two ticks is counted at the later one. */
export function leadOnGrid({ leadMs }: Pick<Sizing, 'leadMs'>, intervalMs: number): number {
  return Math.ceil(leadMs / intervalMs) * intervalMs;
}

function requireAtLeast(name: string, value: number, otherName: string, other: number): void {
  if (value < other) throw optionError([name], `must be at least ${otherName} (${other}), not ${value}`);
}
