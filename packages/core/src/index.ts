export type { Backend, BusyHosts, Capacity, Shortfall } from './contracts/backend.js';
export type { Context, LoopEvent, Notice } from './contracts/context.js';
export { type Mode, MODES } from './contracts/mode.js';
export type { Ownership, OwnershipHost } from './contracts/ownership.js';
export type {
  Labels,
  NodeShape,
  Packer,
  PodShape,
  ReplicaShape,
  Resources,
  NodeSurvey,
  NodeSurveyRequest,
} from './contracts/packer.js';
export type { Forecast, History, BlendMemberReport, Model, ModelSpec } from './contracts/predictor.js';
export type { Predictor, Series, WarmingUp } from './contracts/predictor.js';
export type { Latencies, LatencyKind, LatencyLimits, ServerReport } from './contracts/servers.js';
export { SIGNAL_KINDS } from './contracts/source.js';
export type { MetricSource, Missing, ReplicaLoads, Sample, SignalKind, TimeRange } from './contracts/source.js';
export type { SaveOccasion, StateStore, Storable } from './contracts/store.js';
export type { TierCapacity, Tiers, TierTerms } from './contracts/tiers.js';

export { isPrescaleError, PrescaleError, toPrescaleError } from './errors.js';
export type { ErrorCode, ErrorDetails, OptionPath } from './errors.js';

export { checkOptions, optionError } from './options/check-options.js';
export type { CheckedOptionsOf, OptionsOf } from './options/options-of.js';
export { durationSchema, type Schema } from './options/schema.js';
export { type Factory, withSchema } from './options/with-schema.js';

export {
  DAY_MS,
  type Duration,
  formatDuration,
  HOUR_MS,
  MINUTE_MS,
  parseDuration,
  SECOND_MS,
} from './time/duration.js';
export { type Clock, systemClock } from './time/clock.js';
export { type LocalTime, localTime } from './time/local-time.js';

export type { DemandOptions } from './options/demand-options.js';
export type { CalendarEvent } from './options/event-options.js';
export type { Objective } from './options/objective-options.js';
export type { SizingOptions } from './options/sizing-options.js';

export { type Decision, type DemandSummary, explain, type Outcome } from './frame/decision.js';
export { type ForecastBand, type DemandForecast, forecastAt, type ForecastGrid } from './frame/demand-forecast.js';
export type { Doubt } from './frame/doubt.js';
export { createFrame } from './frame/frame.js';
export type { Burst, Demand, Frame, FrameOptions, LoopRuntime, Stage } from './frame/frame.js';
export type { CapacityLimit, LearnedCapacity, Strain } from './frame/learned-capacity.js';
export type { Account, AccountSide, Baseline, Ledger } from './frame/ledger.js';
export type { Memory, MemoryItem } from './frame/memory.js';
export type { GoalStatus, Settings } from './frame/settings.js';
export { atLeast, type Limit, type Plan, type PlanPoint } from './frame/plan.js';

export { actuate, type ActuateOptions } from './stages/actuate.js';
export { detectBursts } from './stages/detect-bursts.js';
export { graduate, type GraduateOptions } from './stages/graduate.js';
export { learnCapacity, type LearnCapacityOptions } from './stages/learn-capacity.js';
export { learnLead, type LearnLeadOptions } from './stages/learn-lead.js';
export { markIdlest, type MarkIdlestOptions } from './stages/mark-idlest.js';
export { observe, type ObserveOptions } from './stages/observe.js';
export { predict, type PredictOptions } from './stages/predict.js';
export { size } from './stages/size.js';
export { asyncStage, stage, type StageResult } from './stages/stage.js';

export { type AutoscalerOptions, createAutoscaler, type Policy } from './create-autoscaler.js';
export { GuardedModel } from './forecast/guarded-model.js';
export { lastValue } from './forecast/last-value.js';
export { PendingForecasts } from './forecast/pending-forecasts.js';
export { fromObservable, type FromObservableOptions } from './from-observable.js';
export { asOf } from './history/as-of.js';
export { createHistory, type HistoryOptions } from './history/create-history.js';
export { type ObservedDemand, observedDemands } from './snapshot/observed-demand.js';
export { createLoop, type Loop, type LoopOptions } from './loop/create-loop.js';
export type { LoopSettings } from './loop/loop-options.js';
export type { SpillOptions, Tier } from './spill/options.js';
export { spill } from './spill/spill.js';
