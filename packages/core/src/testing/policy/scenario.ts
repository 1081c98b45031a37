import { optionError } from '../../options/check-options.js';
import { durationSchema, type Schema } from '../../options/schema.js';
import { createRandom } from '../../simulate/random.js';
import { type Trace, traceSchema } from '../../simulate/trace.js';
import { DAY_MS, type Duration, formatDuration, parseDuration } from '../../time/duration.js';
import { isoTimeOrNaN } from '../../time/iso-time.js';
import { localTime } from '../../time/local-time.js';
import { AMOUNT, checkArguments, COUNT, TEXT } from '../arguments.js';
import { retell } from './retell.js';
import { nextTime, sinceMidnightMs, TIME_OF_DAY } from './times.js';

/** The clock of a scenario. */
export interface ScenarioOptions {
  /** An ISO 8601 date or time. Default `2026-01-05`, the start of a Monday. */
  start?: string;
  /** The time between two values, and so between ticks. Default `1m`. */
  step?: Duration;
  /** The IANA time zone that its times are in. Default `UTC`. */
  timezone?: string;
}

/** How long a part lasts: `for` a duration, or `until` the wall clock next reads a time such as `06:00` or `24:00`. */
export type Length = { for: Duration; until?: never } | { until: string; for?: never };

/** Demand over time, told part by part. Each method gives a new scenario, and leaves this one as it is. */
export interface Scenario {
  /** All of it, with its history. `simulate` takes this too. */
  readonly trace: Trace;
  /** @internal How many of its first steps are history. */
  readonly historySteps: number;
  /** The time zone that it was given, if any. */
  readonly timezone: string | undefined;

  /** Level demand: `at` an amount, or by default at the level that has been reached. */
  steady(part: { at?: number } & Length): Scenario;
  /** A straight line from the level that has been reached, whose last step is at `to`. It goes `over` a duration, or `until` a time. */
  ramp(part: { to: number } & ({ over: Duration; until?: never } | { until: string; over?: never })): Scenario;
  /** A jump `to` an amount. Afterwards the level is what it was before. */
  spike(part: { to: number } & Length): Scenario;
  /** A smooth daily wave between `low` and `high`, which is highest at `peakAt`, by default `14:00`. */
  daily(part: { low: number; high: number; peakAt?: string } & Length): Scenario;
  /** A stretch in which the metric is missing. */
  gap(part: Length): Scenario;
  /** Recorded values, with NaN in gaps. A trace that comes first brings its own start and step, but no side signals. */
  recorded(values: Trace | readonly number[]): Scenario;
  /** Another scenario's values, straight after these. Whole days keep their times of day across daylight saving. */
  followedBy(other: Scenario): Scenario;
  /** All so far, this many `times` in all. Whole days keep their times of day across daylight saving. */
  repeat(options: { times: number }): Scenario;
  /** Adds normal noise to all so far, whose standard deviation is `percent` of the demand. Default `seed`: 1. */
  noise(options: { percent: number; seed?: number }): Scenario;
  /** Makes all so far the past: the predictor learns from it at the start, and only what follows is played. */
  asHistory(): Scenario;
}

interface Story extends Pick<Scenario, 'historySteps' | 'timezone'>, Pick<Trace, 'start' | 'stepMs'> {
  readonly values: readonly number[];
  /** Where the next part starts from. */
  readonly level: number;
}

/** Nearly two years of minutes. */
const MOST_STEPS = 1_000_000;
const TIME: Schema = { type: 'string', pattern: `^${TIME_OF_DAY}$`, patternHint: 'a time of day, such as 06:00' };
const DURATION = durationSchema('How long it lasts', '1s', '3650d');
const LENGTH = { for: DURATION, until: TIME };

/** Begins a scenario: `scenario().steady({ at: 10, until: '06:00' }).spike({ to: 80, for: '1h' })`. */
export function scenario(options: ScenarioOptions = {}): Scenario {
  checkArguments('scenario', options, {
    start: TEXT,
    step: durationSchema('The time between two values', '1s', '1d'),
    timezone: { type: 'string', format: 'timezone' },
  });
  const { timezone, step = '1m' } = options;
  const start = isoTimeOrNaN(options.start ?? '2026-01-05', timezone ?? 'UTC');
  if (Number.isNaN(start)) throw optionError(['scenario', 'start'], 'must be a date or time, such as 2026-01-05T09:00');
  return tell({ start, stepMs: parseDuration(step), timezone, values: [], level: 0, historySteps: 0 });
}

function tell(story: Story): Scenario {
  const { start, stepMs, values, level, historySteps, timezone } = story;
  const append = (part: readonly number[], next = part.findLast((value) => value >= 0) ?? level): Scenario =>
    tell({ ...story, values: values.concat(part), level: next });
  const [zone, end] = [timezone ?? 'UTC', start + values.length * stepMs];
  const requireSameStep = (method: string, trace: Trace): void => {
    if (trace.stepMs === stepMs) return;
    throw optionError([method], `needs a step of ${formatDuration(stepMs)}, not ${formatDuration(trace.stepMs)}`);
  };

  return {
    trace: { start, stepMs, values },
    historySteps,
    timezone,
    steady(part) {
      checkArguments('steady', part, { at: AMOUNT, ...LENGTH }, values.length === 0 ? ['at'] : []);
      return append(timesIn(story, 'steady', part).map(() => part.at ?? level));
    },
    ramp(part) {
      checkArguments('ramp', part, { to: AMOUNT, over: DURATION, until: TIME }, ['to']);
      const times = timesIn(story, 'ramp', part, 'over');
      return append(times.map((_, i) => part.to - ((part.to - level) * (times.length - 1 - i)) / times.length));
    },
    spike(part) {
      checkArguments('spike', part, { to: AMOUNT, ...LENGTH }, ['to']);
      return append(timesIn(story, 'spike', part).fill(part.to), level);
    },
    daily(part) {
      checkArguments('daily', part, { low: AMOUNT, high: AMOUNT, peakAt: TIME, ...LENGTH }, ['low', 'high']);
      const { low, high, peakAt = '14:00' } = part;
      if (high < low) throw optionError(['daily', 'high'], `must be at least low, ${low}`);
      const [local, peakMs] = [localTime(zone), sinceMidnightMs(peakAt)];
      const phase = (time: number): number => (2 * Math.PI * ((local.wallClock(time) - peakMs) % DAY_MS)) / DAY_MS;
      return append(
        timesIn(story, 'daily', part).map((time) => low + ((high - low) * (1 + Math.cos(phase(time)))) / 2),
      );
    },
    gap(part) {
      checkArguments('gap', part, LENGTH);
      return append(timesIn(story, 'gap', part).fill(NaN));
    },
    recorded(given) {
      const trace = Array.isArray(given) ? { start, stepMs, values: given } : (given as Trace);
      checkArguments('recorded', trace, traceSchema.properties!, traceSchema.required);
      requireRoom('recorded', values.length + trace.values.length);
      if (values.length === 0 && (trace.start !== start || trace.stepMs !== stepMs)) {
        return tell({ ...story, start: trace.start, stepMs: trace.stepMs }).recorded(trace);
      }
      requireSameStep('recorded', trace);
      const part = Array.from(trace.values);
      const stray = part.findIndex((value) => !Number.isNaN(value) && !(Number.isFinite(value) && value >= 0));
      if (stray >= 0) throw optionError(['recorded', stray], 'must be a number of 0 or more, or NaN for a gap');
      return append(part);
    },
    followedBy(other) {
      requireScenario('followedBy', other);
      requireRoom('followedBy', values.length + other.trace.values.length);
      requireSameStep('followedBy', other.trace);
      return append(retell(other.trace, other.timezone ?? 'UTC', end, zone));
    },
    repeat(options) {
      checkArguments('repeat', options, { times: { ...COUNT, minimum: 1 } }, ['times']);
      requireRoom('repeat', values.length * options.times);
      const more: number[] = [];
      for (let told = 1; told < options.times && values.length > 0; told++) {
        for (const value of retell({ start, stepMs, values }, zone, end + more.length * stepMs, zone)) more.push(value);
      }
      return append(more, level);
    },
    noise(options) {
      checkArguments('noise', options, { percent: AMOUNT, seed: COUNT }, ['percent']);
      const random = createRandom(options.seed ?? 1);
      const noisy = values.map((value) => value * Math.max(0, 1 + (options.percent / 100) * random.normal()));
      return tell({ ...story, values: noisy });
    },
    asHistory: () => tell({ ...story, historySteps: values.length }),
  };
}

/** The time of each step of a part that comes next. */
function timesIn(
  story: Story,
  method: string,
  part: Partial<Record<'for' | 'over' | 'until', string>>,
  key: 'for' | 'over' = 'for',
) {
  const { start, stepMs, values, timezone = 'UTC' } = story;
  const [duration, { until }] = [part[key], part];
  if ((duration === undefined) === (until === undefined)) throw optionError([method], `needs one of ${key} and until`);
  const from = start + values.length * stepMs;
  const length = (until === undefined ? parseDuration(duration!) : nextTime(until, from, timezone) - from) / stepMs;
  if (!Number.isInteger(length)) {
    throw optionError([method], `must last a whole number of steps, which are ${formatDuration(stepMs)} long`);
  }
  requireRoom(method, values.length + length);
  return Array.from({ length }, (_, i) => from + i * stepMs);
}

function requireRoom(method: string, steps: number): void {
  if (steps > MOST_STEPS) throw optionError([method], `would make ${steps} steps, and a scenario holds ${MOST_STEPS}`);
}

export function requireScenario(method: string, given: Scenario | undefined): void {
  if (!given?.trace) throw optionError([method], 'needs a scenario first, such as scenario().recorded(trace)');
}
