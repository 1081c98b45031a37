import type { LoopEvent } from '../../contracts/context.js';
import type { Predictor } from '../../contracts/predictor.js';
import type { ServerReport } from '../../contracts/servers.js';
import type { Policy } from '../../create-autoscaler.js';
import type { Frame } from '../../frame/frame.js';
import type { Loop } from '../../loop/create-loop.js';
import { checkOptions, optionError } from '../../options/check-options.js';
import { demandsProperties } from '../../options/demand-options.js';
import { type Objective, OBJECTIVE_GOAL, objectiveSchema } from '../../options/objective-options.js';
import { requireFunction } from '../../options/require-methods.js';
import type { Schema } from '../../options/schema.js';
import { resolveSizing, type Sizing, sizingOf, sizingSchema } from '../../options/sizing-options.js';
import { driveAutoscaler } from '../../simulate/drive.js';
import { leadSchema, statedLead } from '../../stages/learn-lead.js';
import type { FakeBackend } from '../fake-backend.js';
import { valuesOf } from '../script.js';
import { breachError } from './expectations.js';
import { type Fleet, fleetOf, type FleetOptions, fleetProperties } from './fleet.js';
import { judgedBy } from './lateness.js';
import { type Playback, playbackOf } from './playback.js';
import { requireScenario, type Scenario } from './scenario.js';
import { type ServingOptions, servingSchema, servingSetting } from './serving-setting.js';
import { droppingSetting, type Setting } from './setting.js';
import { indexAt, type Played, type Step } from './step.js';
import { type Span, timesOf, type When } from './times.js';

/** A policy, and the world to play it in. `maxReplicas` may be left out. */
export interface PlayOptions extends Policy, FleetOptions {
  /** What one replica serves at 100%, in the scenario's unit. Required unless there is an `objective`. */
  capacityPerReplica?: number;
  /** The latency that a request is owed. It needs `serving`. Beside a `capacityPerReplica`, it only judges. */
  objective?: Objective;
  /** Model servers with latency, to which the scenario's requests a second go. Default: the excess is dropped. */
  serving?: ServingOptions;
  /** Default: the last value. */
  predictor?: Predictor;
  /** What the scenario's demand is. With `serving`, what the loop reads of the servers. Default `arrivals`. */
  kind?: 'arrivals' | 'concurrency';
  /** For counting GPU-hours. Default 1. */
  gpusPerReplica?: number;
  /**
   * What to do just before a tick, to the `backend`, to one of the `tiers` by its name, or to the `autoscaler`:
   * `{ '05:30': ({ backend }) => backend.stockout() }`.
   */
  at?: Readonly<
    Record<
      When,
      (world: { backend: FakeBackend; tiers: Readonly<Record<string, FakeBackend>>; autoscaler: Loop }) => unknown
    >
  >;
  /** Plays on when a stage or the predictor fails, as a live loop does. Default: the play fails too. */
  allowFailures?: boolean;
}

/** The loop survives these by holding its count or by the last value, with which many a check would pass. */
const FAILURES = ['tick-failed', 'frame-dropped', 'predictor-failed'];

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    ...sizingSchema.properties,
    lead: leadSchema,
    capacityPerReplica: demandsProperties().capacityPerReplica!,
    objective: objectiveSchema,
    serving: servingSchema,
    stages: { type: 'array' },
    predictor: {},
    kind: { enum: ['arrivals', 'concurrency'] },
    gpusPerReplica: { type: 'number', exclusiveMinimum: 0 },
    ...fleetProperties,
    at: { type: 'object' },
    allowFailures: { type: 'boolean' },
  },
};

/**
 * Runs the live loop through a scenario, on a virtual clock and a fake backend. The same input gives the same result.
 *
 * The policy's `timezone` is UTC unless it names one, whatever the scenario's. A `backend` of your own needs a
 * `bootTime`, unless the lead is `10m`. With `serving`, the checks of service count what met the objective, and
 * `readyBy` finds by a load test how many are enough.
 */
export function play(scenario: Scenario, options: PlayOptions): Promise<Playback> {
  return Object.defineProperty(playThrough(scenario, options), 'expect', {
    get() {
      throw optionError(['play'], 'gives a promise, so await it before its checks');
    },
  });
}

async function playThrough(scenario: Scenario, options: PlayOptions): Promise<Playback> {
  requireScenario('play', scenario);
  checkOptions(schema, options);
  const { kind, gpusPerReplica = 1, backend, tiers, maxSpot, at = {}, allowFailures = false, ...rest } = options;
  const { capacityPerReplica, objective, serving, ...policy } = rest;
  const { goal: stated = objective && OBJECTIVE_GOAL } = policy;
  const sizing = resolveSizing({ ...sizingOf(policy), goal: stated, lead: statedLead(policy.lead) });
  const { start, stepMs, values } = scenario.trace;
  const [from, to] = [start + scenario.historySteps * stepMs, start + values.length * stepMs];
  if (from === to) throw optionError(['play'], 'has nothing to play: the scenario is empty, or all of it is history');

  const steps: Step[] = [];
  const timezone = timezoneOf(scenario, policy);
  const { leadMs, goal } = sizing;
  const setting = settingOf(scenario, { capacityPerReplica, objective, serving, kind }, sizing, { from, to, timezone });
  const { replicas, capacityAt } = setting;
  const played = { from, to, timezone, steps, stepMs, leadMs, goal, capacityAt, gpusPerReplica };
  const cues = cuesOf(at, played);
  const demandAt = valuesOf(scenario);
  const trace = { start: from, stepMs, values: Array.from(values).slice(scenario.historySteps) };
  if (serving && tiers?.some(({ serves = 1 }) => serves !== 1))
    throw optionError(['serving'], 'has one engine, so its tiers cannot differ in what they serve');
  const fleet = fleetOf({ backend, tiers, maxSpot }, replicas, leadMs);
  const events: LoopEvent[] = [];
  let opening: ReturnType<Fleet['opening']>;
  let report: ServerReport | undefined;

  async function before(time: number, autoscaler: Loop): Promise<void> {
    for (const cue of cues.get(steps.length) ?? []) await cue(Object.assign(fleet.fakes, { autoscaler }));
    opening = fleet.opening(time);
    report = setting.serve?.(opening.ready);
  }

  function after(frame: Frame, index: number): void {
    const { decision, outcome, forecasts } = frame;
    const time = from + index * stepMs;
    const { requested, shortfall } = fleet.closing(time, frame);
    const step = {
      time,
      demand: demandAt(time),
      ...opening,
      requested,
      shortfall,
      decision,
      outcome,
      fallback: forecasts.demand?.fallback,
      events: events.splice(0),
      ...(report && { report }),
    };
    steps.push(step);
    const failure = allowFailures ? undefined : step.events.find(({ code }) => FAILURES.includes(code));
    if (!failure) return;
    const error = breachError(played, 'the policy to run', { step, found: `it failed. ${failure.message}` });
    throw Object.assign(error, outcome?.status === 'failed' && { cause: outcome.error.cause ?? outcome.error });
  }

  const world = { trace, plugins: { ...setting.demands, backend: fleet.backend }, before, after };
  await driveAutoscaler(world, { ...policy, onEvent: (event) => events.push(event) });
  return playbackOf(setting.finish ? judgedBy(played, setting.finish()) : played);
}

function settingOf(scenario: Scenario, { serving, ...sizedBy }: PlayOptions, sizing: Sizing, span: Span): Setting {
  const { capacityPerReplica, objective, kind } = sizedBy;
  if (objective && !serving)
    throw optionError(
      ['objective'],
      'needs servers with latency: give serving an engine, inputTokens and outputTokens',
    );
  if (capacityPerReplica === undefined && !objective)
    throw optionError(['capacityPerReplica'], 'is required, or else an objective to learn it for');
  if (capacityPerReplica === undefined && kind === 'concurrency')
    throw optionError(['kind'], 'needs capacityPerReplica beside it: a capacity is learned only for arrivals');
  return serving
    ? servingSetting(scenario, serving, sizedBy, sizing, span)
    : droppingSetting(scenario, capacityPerReplica!, kind, sizing);
}

function timezoneOf(scenario: Scenario, { timezone = 'UTC' }: Policy): string {
  if (scenario.timezone !== undefined || timezone === 'UTC') return scenario.timezone ?? 'UTC';
  const remedy = `scenario({ timezone: '${timezone}' })`;
  throw optionError(['timezone'], `is ${timezone}, so say which clock the scenario's times are on: ${remedy}`);
}

type Cue = NonNullable<PlayOptions['at']>[When];

/** By the position of their step. */
function cuesOf(at: Readonly<Record<When, Cue>>, played: Played): Map<number, Cue[]> {
  const cues = new Map<number, Cue[]>();
  for (const [when, cue] of Object.entries(at)) {
    requireFunction(['at', when], cue);
    for (const index of timesOf(when, played).map((time) => indexAt(played, time))) {
      cues.set(index, [...(cues.get(index) ?? []), cue]);
    }
  }
  return cues;
}
