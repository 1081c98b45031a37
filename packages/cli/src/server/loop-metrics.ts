import type { Account, AccountSide, Capacity, DemandForecast, GoalStatus, TierCapacity } from '@prescale/core';
import { HOUR_MS, MODES, SECOND_MS } from '@prescale/core';
import type { DemandStatus, LoopStatus, TickStatus } from '@prescale/core/controller';
import type { Point } from './series.js';
import type { Counts } from './tally.js';

/** All that is known of one workload or pool. */
interface CountedLoop extends LoopStatus {
  readonly counts: Counts;
}

type Value = number | boolean | undefined;
type Read = (loop: CountedLoop) => readonly Point[];

const FALLBACKS: readonly DemandForecast['fallback'][] = ['warming-up', 'failed', 'inaccurate', 'ignored'];

const seconds = (ms: number | undefined): Value => ms && ms / SECOND_MS;
const ofTick =
  (read: (last: TickStatus) => Value): Read =>
  ({ last }) => [{ value: last && read(last) }];
const ofCapacity = (read: (capacity: Capacity) => Value): Read => ofTick(({ capacity }) => capacity && read(capacity));
const ofGoal = (read: (goal: GoalStatus) => Value): Read =>
  ofTick(({ decision }) => decision?.goal && read(decision.goal));
const demandsOf = ({ last }: CountedLoop): [string, DemandStatus][] => Object.entries(last?.demands ?? {});
const ofDemand =
  (read: (demand: DemandStatus) => Value): Read =>
  (loop) =>
    demandsOf(loop).map(([demand, status]) => ({ labels: { demand }, value: read(status) }));
const ofTier =
  (read: (tier: TierCapacity) => Value): Read =>
  ({ last }) =>
    (last?.capacity?.tiers ?? []).map((tier) => ({ labels: { tier: tier.name }, value: read(tier) }));
const ofAccounts =
  (read: (account: Account, mode: string) => Point | Point[]): Read =>
  ({ ledger }) =>
    (['shadow', 'active'] as const).flatMap((mode) => (ledger?.[mode] ? read(ledger[mode], mode) : []));
const ofSides = (read: (side: AccountSide) => Value): Read =>
  ofAccounts(({ withPrescale, without }, mode) => [
    { labels: { mode, prescale: 'with' }, value: read(withPrescale) },
    { labels: { mode, prescale: 'without' }, value: read(without) },
  ]);
const byCode = (counts: ReadonlyMap<string, number>): Point[] =>
  [...counts].map(([code, value]) => ({ labels: { code }, value }));

function fallbacks(loop: CountedLoop): Point[] {
  return demandsOf(loop)
    .filter(([, { predictor }]) => predictor !== undefined)
    .flatMap(([demand, { fallback }]) =>
      FALLBACKS.map((reason) => ({ labels: { demand, reason: reason! }, value: reason === fallback })),
    );
}

function capacityLimits(loop: CountedLoop): Point[] {
  return demandsOf(loop).flatMap(([demand, { learned }]) =>
    learned ? [{ labels: { demand, limit: learned.limit }, value: 1 }] : [],
  );
}

function bindingLimit({ last }: CountedLoop): Point[] {
  const limit = last?.decision?.limit;
  return limit === undefined ? [] : [{ labels: { limit }, value: 1 }];
}

function goalMissed({ last }: CountedLoop): Point[] {
  const cause = last?.decision?.goal?.cause;
  return cause === undefined ? [] : [{ labels: { cause }, value: 1 }];
}

const metric = (name: string, help: string, read: Read): { name: string; help: string; read: Read } => ({
  name: `prescale_${name}`,
  help,
  read,
});

/**
 * The metrics of each workload and pool all have the labels `workload` and `kind`. For a pool, `kind` is `pool` and
 * replicas are nodes. The series go when it leaves the file, and all but `prescale_owned` go when another copy takes it.
 *
 * Under an objective, the demand and its forecasts are requests a second weighted by their size, so a large request
 * counts for more than one. The capacity is in plain requests, so do not divide the one by the other.
 *
 * A workload's failures start at 0 for `source-failed`, `history-failed`, `predictor-failed`, `backend-failed`,
 * `write-failed`, `tick-failed`, `restore-failed` and `save-failed`. Other codes appear when they first happen.
 *
 * The ledger's counters go on from the snapshot, so after a crash they step back by a few minutes, which `increase()`
 * takes for a reset to zero. For a period, subtract the value at its start.
 */
export const LOOP_METRICS = [
  metric('mode', '1 for the mode in force, and 0 for the others', ({ mode: present }) =>
    MODES.map((mode) => ({ labels: { mode }, value: mode === present })),
  ),

  metric(
    'demand',
    'Observed demand, in its own unit. Under an objective, requests a second weighted by their size',
    ofDemand(({ observed }) => observed),
  ),
  metric(
    'demand_missing',
    '1 while the demand is unknown, in whole or in part',
    ofDemand(({ observed, doubt }) => observed === undefined || doubt?.kind === 'partial'),
  ),
  metric(
    'forecast',
    'The median forecast for one lead ahead',
    ofDemand(({ forecast }) => forecast),
  ),
  metric(
    'forecast_upper',
    'The forecast at the order quantile for one lead ahead',
    ofDemand(({ upper }) => upper),
  ),
  metric(
    'forecast_error',
    'The recent mean absolute error of the predictor',
    ofDemand(({ error }) => error?.predictor),
  ),
  metric(
    'last_value_error',
    'The recent mean absolute error of the last value as a forecast',
    ofDemand(({ error }) => error?.lastValue),
  ),
  metric(
    'forecast_fallback',
    '1 for the reason why the last value stands in for the predictor: warming-up, failed, inaccurate or ignored',
    fallbacks,
  ),
  metric(
    'burst',
    '1 during a burst',
    ofTick(({ burst }) => burst),
  ),

  metric(
    'capacity_requests_per_second',
    'With an objective: what one replica has been found to serve, for the present mix of requests',
    ofDemand(({ learned }) => learned?.requestsPerSecond),
  ),
  metric(
    'capacity_lower_requests_per_second',
    'The lower end of the range that the capacity is in, nine times in ten',
    ofDemand(({ learned }) => learned?.likely[0]),
  ),
  metric(
    'capacity_upper_requests_per_second',
    'The upper end of the range that the capacity is in, nine times in ten',
    ofDemand(({ learned }) => learned?.likely[1]),
  ),
  metric(
    'capacity_limit',
    '1 for what keeps the capacity from being higher: compute, cache, batch or untried',
    capacityLimits,
  ),
  metric(
    'incurable_ratio',
    'The share of requests that miss the objective at any load',
    ofDemand(({ learned }) => learned?.incurable),
  ),

  metric(
    'wanted_replicas',
    'What the plan asked for, before any limit',
    ofTick(({ decision }) => decision?.wanted),
  ),
  metric(
    'desired_replicas',
    'The count that was chosen',
    ofTick(({ decision }) => decision?.desired),
  ),
  metric(
    'requested_replicas',
    'The count that the backend had. Under an HPA, its floor',
    ofCapacity(({ requested }) => requested),
  ),
  metric(
    'ready_replicas',
    'Replicas that are able to serve',
    ofCapacity(({ ready }) => ready),
  ),
  metric(
    'starting_replicas',
    'Replicas that are ordered, and not yet able to serve',
    ofCapacity(({ starting }) => starting),
  ),
  metric(
    'shortfall_replicas',
    'Replicas that were ordered, and are not coming',
    ofCapacity(({ shortfall }) => shortfall?.count ?? 0),
  ),
  metric('binding_limit', '1 for the limit that keeps the count from what was wanted', bindingLimit),

  metric(
    'goal_ratio',
    'The share of demand that may go unserved',
    ofGoal(({ share }) => share),
  ),
  metric(
    'unserved_ratio',
    'With a goal: the share that went unserved lately, or that missed the objective',
    ofGoal(({ missed }) => missed),
  ),
  metric('goal_missed', '1 for the main cause, while the goal is being missed', goalMissed),
  metric(
    'goal_margin',
    'The margin in force, in spreads above the median',
    ofGoal(({ settings }) => settings.margin),
  ),
  metric(
    'goal_target_ratio',
    'The target utilisation in force',
    ofGoal(({ settings }) => settings.targetUtilization),
  ),
  metric(
    'goal_hold_seconds',
    'The releaseAfter in force',
    ofGoal(({ settings }) => seconds(settings.releaseAfterMs)),
  ),
  metric(
    'goal_floor_replicas',
    'With a goal: the replicas that are kept whatever the forecast',
    ofGoal(({ settings }) => settings.floor),
  ),

  metric(
    'lead_seconds',
    'The lead time in use',
    ofTick(({ decision }) => seconds(decision?.leadMs)),
  ),
  metric(
    'measured_lead_seconds',
    'How long starts are seen to take',
    ofTick(({ measuredLeadMs }) => seconds(measuredLeadMs)),
  ),
  metric(
    'interval_seconds',
    'The time between ticks',
    ofTick(({ intervalMs }) => seconds(intervalMs)),
  ),
  metric(
    'last_tick_timestamp_seconds',
    'When the last tick began',
    ofTick(({ time }) => seconds(time)),
  ),
  metric(
    'last_tick_duration_seconds',
    'How long the last tick took',
    ofTick(({ tookMs }) => seconds(tookMs)),
  ),

  metric(
    'tier_requested',
    'What a tier is set to, in its own replicas or nodes',
    ofTier(({ requested }) => requested),
  ),
  metric(
    'tier_ready',
    "How many of a tier's own are able to serve",
    ofTier(({ ready }) => ready),
  ),
  metric(
    'tier_serves',
    "How many of the workload's replicas one of a tier's counts for",
    ofTier(({ serves }) => serves),
  ),
  metric(
    'tier_passed_over',
    '1 from when a tier fails to deliver until it does again',
    ofTier(({ passedOver }) => passedOver),
  ),

  metric(
    'ledger_seconds_total',
    'The time that the account of a mode covers',
    ofAccounts(({ countedMs }, mode) => ({ labels: { mode }, value: seconds(countedMs) })),
  ),
  metric(
    'ledger_gpu_seconds_total',
    'The GPU time with prescale and without. In shadow mode the first is on paper, and in active mode the second',
    ofSides(({ gpuHours }) => seconds(gpuHours * HOUR_MS)),
  ),
  metric(
    'ledger_cost_total',
    'With tiers: the money with prescale and without, at their prices',
    ofSides(({ cost }) => cost),
  ),
  metric(
    'ledger_demand_total',
    'The demand that the account covers: requests under an objective, and otherwise replica-seconds',
    ofAccounts(({ demand }, mode) => ({ labels: { mode }, value: demand })),
  ),
  metric(
    'ledger_missed_total',
    "How much of the account's demand was missed, with prescale and without",
    ofSides(({ missed }) => missed),
  ),

  metric('ticks_total', 'Ticks that have ended', ({ counts }) => [{ value: counts.ticks }]),
  metric('bursts_total', 'Bursts that have begun', ({ counts }) => [{ value: counts.bursts }]),
  metric('failures_total', 'Events of level error, by their code, with those left out of the log', ({ counts }) =>
    byCode(counts.failures),
  ),
  metric('warnings_total', 'Events of level warning, by their code, with those left out of the log', ({ counts }) =>
    byCode(counts.warnings),
  ),
];
