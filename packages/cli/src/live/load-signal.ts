import { setTimeout as sleep } from 'node:timers/promises';
import {
  DAY_MS,
  type LatencyLimits,
  type MetricSource,
  type Notice,
  type Sample,
  SECOND_MS,
  type ServerReport,
  systemClock,
  type TimeRange,
  toPrescaleError,
} from '@prescale/core';
import type { Feedback } from '../text/feedback.js';
import { plural } from '../text/format.js';

/** Short enough to show progress, and to repeat cheaply. */
const PART_MS = 2 * DAY_MS;
const PART_TIMEOUT_MS = 300 * SECOND_MS;
const WAITS_MS = [SECOND_MS / 2, 2 * SECOND_MS];
const LONGEST_WAIT_MS = 30 * SECOND_MS;
const PASSING = ['unavailable', 'timeout', 'rate-limited'];

/** A source's history, with a value for each step of `range` and NaN in gaps. Messages call it `name`. */
export async function loadSignal(
  source: MetricSource,
  name: string,
  { from, to, stepMs }: TimeRange,
  { warn, progress }: Feedback,
): Promise<Float64Array> {
  const values = new Float64Array((to - from) / stepMs + 1).fill(NaN);
  const stepsAPart = Math.ceil(PART_MS / stepMs);
  const notices = new Set<string>();
  const emit = ({ level, message }: Notice): void => void (level !== 'info' && notices.add(message));
  let negatives = 0;

  for (let end = values.length; end > 0; end -= stepsAPart) {
    progress?.(1 - end / values.length);
    const part = { from: from + Math.max(0, end - stepsAPart) * stepMs, to: from + (end - 1) * stepMs, stepMs };
    const load = (): Promise<Sample[]> =>
      source.history!(part, { now: systemClock.now(), signal: AbortSignal.timeout(PART_TIMEOUT_MS), emit });
    // A failure of the first part is most likely a wrong address, which should be told at once.
    for (const { time, partial, ...sample } of await retrying(load, end === values.length ? [] : WAITS_MS)) {
      // A queue that late scaling caused is no demand for another scaler to serve.
      const value = sample.offered ?? sample.value;
      if (partial) notices.add(`${name} is only a lower bound at some steps, which are left out`);
      else if (value < 0) negatives++;
      else values[Math.round((time - from) / stepMs)] = value;
    }
  }
  notices.forEach((message) => warn(message));
  if (negatives > 0) warn(`${name} is below zero at ${plural(negatives, 'step')}, which are left out`);
  return values;
}

/** What a source's replicas did at each step of `range`. It is asked once, as only a range's last week has latencies. */
export async function loadReports(
  source: MetricSource,
  limits: LatencyLimits,
  range: TimeRange,
  { warn, progress }: Feedback,
): Promise<(ServerReport | undefined)[]> {
  const { from, to, stepMs } = range;
  const reports = Array.from({ length: (to - from) / stepMs + 1 }, (): ServerReport | undefined => undefined);
  const notices = new Set<string>();
  const emit = ({ level, message }: Notice): void => void (level !== 'info' && notices.add(message));
  const load = (): Promise<ServerReport[]> =>
    source.serverHistory!(limits, range, {
      now: systemClock.now(),
      signal: AbortSignal.timeout(PART_TIMEOUT_MS),
      emit,
    });
  progress?.();
  for (const report of await retrying(load, WAITS_MS)) {
    if (report.time >= from && report.time <= to) reports[Math.round((report.time - from) / stepMs)] = report;
  }
  notices.forEach((message) => warn(message));
  return reports;
}

async function retrying<T>(call: () => Promise<T>, [waitMs, ...later]: readonly number[]): Promise<T> {
  try {
    return await call();
  } catch (error) {
    const { code, retryAfterMs = 0 } = toPrescaleError(error);
    if (waitMs === undefined || !PASSING.includes(code) || retryAfterMs > LONGEST_WAIT_MS) throw error;
    await sleep(Math.max(waitMs, retryAfterMs));
    return retrying(call, later);
  }
}
