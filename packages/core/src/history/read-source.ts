import type { MetricSource, Missing, Sample } from '../contracts/source.js';
import { type PrescaleError, toPrescaleError } from '../errors.js';
import { type Calls, failure } from '../frame/calls.js';
import type { Frame } from '../frame/frame.js';
import { withinRateLimit } from '../frame/retry-wait.js';
import { jitter } from '../time/back-off.js';
import { DAY_MS, formatDuration, MINUTE_MS } from '../time/duration.js';
import { HISTORY_PREFIX, historyStepMs, isMeasurement, Recording } from './recording.js';

/** Four weeks come in several pages, so they get longer than one call. */
export const HISTORY_TIMEOUTS = 4;
/** A few milliseconds' work at a start, when the code is still cold. */
const SAMPLES_A_SLICE = 2000;

/** One source's part of a tick. */
export interface Reading {
  sample: Sample | Missing;
  recording: Recording;
  error?: PrescaleError;
}

/** Reads a source and records the answer, after loading any history that is due. Failures are reported, not thrown. */
export async function readSource(name: string, source: MetricSource, frame: Frame, calls: Calls): Promise<Reading> {
  const { now, intervalMs } = frame;
  const recording = frame.memory.open(
    HISTORY_PREFIX + name,
    (saved) => new Recording(`${source.kind} ${source.id ?? ''}`, historyStepMs(intervalMs), saved),
  );
  recording.tick(now);

  let sample: Sample | Missing;
  try {
    const answer = await withinRateLimit(`source/${name}`, frame, () => calls.run((context) => source.read(context)));
    sample = usableSample(answer, source, frame);
  } catch (thrown) {
    calls.throwIfCancelled();
    const error = toPrescaleError(thrown);
    frame.runtime.emit(failure('source-failed', `Could not read ${name}`, error, { source: name }));
    recording.recordGap(now, true);
    return { sample: { missing: error.message }, recording, error };
  }

  const error = source.history && (await loadHistory(name, source, recording, frame, calls));
  if ('missing' in sample || sample.partial !== undefined) {
    recording.recordGap(now, false);
    return { sample, recording, error };
  }
  return { sample: { ...sample, time: recording.record(sample, now) }, recording, error };
}

/** A source's answer, or else why it counts as missing. */
export function usableSample(
  answer: Sample | Missing | undefined,
  source: MetricSource,
  frame: Pick<Frame, 'now' | 'intervalMs'>,
): Sample | Missing {
  if (typeof answer !== 'object' || answer === null) return { missing: 'the source answered with no sample' };
  if ('missing' in answer) return answer;
  if (!isMeasurement(answer.value)) return { missing: `${answer.value as number} is not a possible value` };
  if (!Number.isFinite(answer.time)) return { missing: 'the sample has no time' };
  return whyStale(answer.time, source, frame) ?? answer;
}

export function whyStale(
  time: number,
  source: MetricSource,
  { now, intervalMs }: Pick<Frame, 'now' | 'intervalMs'>,
): Missing | undefined {
  const [ageMs, maxAgeMs] = [now - time, source.maxAgeMs ?? 2 * Math.max(intervalMs, MINUTE_MS)];
  if (ageMs > maxAgeMs) return { missing: `the newest sample is ${formatDuration(ageMs)} old` };
  // It would never grow stale.
  if (-ageMs > maxAgeMs) return { missing: `the newest sample is dated ${formatDuration(-ageMs)} ahead of the clock` };
  return undefined;
}

async function loadHistory(
  name: string,
  source: MetricSource,
  recording: Recording,
  { now, runtime }: Frame,
  calls: Calls,
): Promise<PrescaleError | undefined> {
  const range = recording.rangeToLoad(now);
  // Without a turn the loop scales on what it has, and asks again at its next tick.
  if (!range || (range.to - range.from > DAY_MS && !(await runtime.takeTurn()))) return undefined;
  try {
    const samples = await calls.run((context) => source.history!(range, context), HISTORY_TIMEOUTS * runtime.timeoutMs);
    let steps = recording.load(samples.slice(0, SAMPLES_A_SLICE), range);
    for (let from = SAMPLES_A_SLICE; from < samples.length; from += SAMPLES_A_SLICE) {
      await runtime.clock.pause();
      steps += recording.load(samples.slice(from, from + SAMPLES_A_SLICE), range);
    }
    const loaded =
      steps > 0 ? `Loaded ${formatDuration(steps * range.stepMs)} of history` : 'There is no history to load';
    const message = `${loaded} for ${name}`;
    runtime.emit({ level: 'info', code: 'history-loaded', message, data: { source: name, steps } });
    return undefined;
  } catch (thrown) {
    calls.throwIfCancelled();
    const error = toPrescaleError(thrown);
    recording.loadFailed(now, jitter(runtime.name, now), error.retryAfterMs);
    runtime.emit(failure('history-failed', `Could not load the history of ${name}`, error, { source: name }));
    return error;
  }
}
