export type { Backend, Capacity, Shortfall } from './contracts/backend.js';
export type { Context, LoopEvent, Notice } from './contracts/context.js';
export type { Forecast, History, Model, ModelSpec, Predictor, Series, WarmingUp } from './contracts/predictor.js';
export { SIGNAL_KINDS } from './contracts/source.js';
export type { MetricSource, Missing, Sample, SignalKind, TimeRange } from './contracts/source.js';
export type { StateStore, Storable } from './contracts/store.js';

export { isPrescaleError, PrescaleError, toPrescaleError } from './errors.js';
export type { ErrorCode, ErrorDetails, OptionPath } from './errors.js';

export { checkOptions, formatPath, optionError } from './options/check-options.js';
export { durationSchema, type Schema } from './options/schema.js';

export {
  DAY_MS,
  type Duration,
  formatDuration,
  HOUR_MS,
  MINUTE_MS,
  parseDuration,
  SECOND_MS,
} from './time/duration.js';
