import type { History, Model, ModelSpec, Predictor } from '../contracts/predictor.js';
import { DAY_MS, HOUR_MS } from '../time/duration.js';
import { type Factory, withSchema } from '../options/with-schema.js';

/** The errors come from a day, or from this many steps where a day has fewer. */
const SAMPLES = 288;
/** For normal errors the 0.98 quantile is 2.4 times the 0.8 quantile. This leaves room for much heavier tails. */
const TAIL_OVER_BULK = 6;
/** A value older than this says too little about the present to order capacity by. */
const OLDEST_VALUE_MS = HOUR_MS;

/**
 * Forecasts that demand stays as it is, with quantiles from the errors that this made over the past day.
 * It needs no warming up, and core falls back to it.
 */
export const lastValue: Factory<Record<string, never>, Predictor> = withSchema(
  { type: 'object', additionalProperties: false },
  (): Predictor => ({ name: 'last-value', create: createLastValueModel }),
);

function createLastValueModel(spec: ModelSpec): Model {
  let cache: { until: number; margins: number[][] } | undefined;
  return {
    learn: () => [],
    hasLittleToLearn: () => true,
    forecast(history) {
      const value = newestValue(history);
      if (value === undefined) return { warmingUp: 'there is no recent value' };
      // Measured at set steps, so that the result depends on the history alone and there is nothing to save.
      const every = history.last - history.first < SAMPLES / 2 ? 1 : Math.ceil(HOUR_MS / spec.stepMs);
      const until = Math.floor(history.last / every) * every;
      if (cache?.until !== until) cache = { until, margins: measureMargins(history, until, spec) };
      const root = Math.sqrt(value);
      return { values: cache.margins.map((row) => row.map((margin) => (margin > 0 ? (root + margin) ** 2 : value))) };
    },
  };
}

function newestValue(history: History): number | undefined {
  const oldest = history.last - Math.ceil(OLDEST_VALUE_MS / history.stepMs);
  for (let step = history.last; step >= oldest; step--) {
    if (!Number.isNaN(history.at(step))) return history.at(step);
  }
  return undefined;
}

/** How far above the last value each quantile lies, in square roots, where noise depends least on the level. */
function measureMargins(history: History, until: number, { stepMs, horizonsMs, quantiles }: ModelSpec): number[][] {
  const oneStep = sortedRises(history, until, 1);
  return horizonsMs.map((horizonMs) => {
    const steps = horizonMs / stepMs;
    const rises = sortedRises(history, until, steps);
    const margin = (q: number): number => {
      // One jump shows up in as many errors as the horizon has steps, enough to set a far quantile for a day. So a
      // margin is bound by what single steps add up to, and by the bulk of the errors: neither is moved by one jump.
      const single = quantileOf(oneStep, q);
      const byBulk = Math.max(2 * single, TAIL_OVER_BULK * quantileOf(rises, 0.8));
      return Math.min(quantileOf(rises, q), 3 * Math.sqrt(steps) * single, byBulk);
    };
    return quantiles.map((q) => (q > 0.5 ? margin(q) : 0));
  });
}

function sortedRises(history: History, until: number, steps: number): Float64Array {
  const from = Math.max(history.first + steps, until - Math.max(Math.ceil(DAY_MS / history.stepMs), SAMPLES));
  const stride = Math.max(1, Math.floor((until - from) / SAMPLES));
  const rises: number[] = [];
  for (let step = until - 1; step >= from; step -= stride) {
    const rise = Math.sqrt(history.at(step)) - Math.sqrt(history.at(step - steps));
    if (!Number.isNaN(rise)) rises.push(rise);
  }
  return new Float64Array(rises).sort();
}

function quantileOf(sorted: Float64Array, quantile: number): number {
  // Of a handful of errors, the largest is as likely a step as noise, so it is never the one picked.
  return sorted.length < 2 ? 0 : sorted[Math.floor((sorted.length - 1) * quantile)]!;
}
