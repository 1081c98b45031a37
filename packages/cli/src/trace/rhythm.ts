import { SECOND_MS } from '@prescale/core';
import { commonest } from './groups.js';

/** Steps fall at `phaseMs` past each multiple of `stepMs`. */
export interface Grid {
  readonly stepMs: number;
  readonly phaseMs: number;
}

const USUAL_STEPS_MS = [1, 2, 5, 10, 15, 20, 30, 60, 120, 180, 300, 600, 900, 1200, 1800, 3600, 7200, 10_800]
  .concat(14_400, 21_600, 43_200, 86_400)
  .map((seconds) => seconds * SECOND_MS);
/** So many times show the rhythm of any file. */
const SAMPLE = 200_000;

export const distancesOf = (times: Float64Array): Float64Array => times.subarray(1).map((time, i) => time - times[i]!);
export const distinctOf = (sorted: Float64Array): Float64Array => sorted.filter((time, i) => time !== sorted[i - 1]);

const modulo = (value: number, by: number): number => ((value % by) + by) % by;
const divisor = (a: number, b: number): number => (b === 0 ? a : divisor(b, a % b));

/** The grid that two or more sorted, distinct times keep to, exactly or roughly. */
export function findGrid(all: Float64Array, givenMs?: number): Grid {
  const times = all.subarray(-SAMPLE);
  const distances = distancesOf(times).sort();
  // Where most steps have no row, the commonest distance is several steps.
  const common = distances.reduce(divisor, 0);
  const isSparse = common >= SECOND_MS && distances.lastIndexOf(common) >= Math.max(2, distances.length / 20);
  const exactMs = givenMs ?? (isSparse ? common : commonest(distances));
  const phases = times.map((time) => modulo(time, exactMs));
  const phaseMs = commonest(phases);
  if (phases.filter((one) => one === phaseMs).length >= 0.9 * times.length) return { stepMs: exactMs, phaseMs };

  const stepMs = givenMs ?? roughStep(distances);
  return { stepMs, phaseMs: roughPhase(times, stepMs) };
}

/** The step of times in any order that keep to one, with or without gaps. */
export function rhythmOf(all: ArrayLike<number>): number | undefined {
  const times = distinctOf(Float64Array.from(all).sort());
  if (times.length < 2) return undefined;
  const { stepMs, phaseMs } = findGrid(times);
  const off = (ms: number): number => Math.abs(ms / stepMs - Math.round(ms / stepMs));
  const isSteady =
    distancesOf(times).filter((ms) => Math.abs(ms / stepMs - 1) < 0.1).length >= 0.8 * (times.length - 1);
  // Any times that are written in whole seconds are on a grid of one second.
  const isOnGrid = times.filter((time) => off(time - phaseMs) < 0.25).length >= 0.9 * times.length;
  return stepMs >= SECOND_MS && (isSteady || (isOnGrid && stepMs >= 5 * SECOND_MS)) ? stepMs : undefined;
}

/** Whether times, in the order of their file, are those of several series that each have their own moments. */
export function areInterleaved(all: ArrayLike<number>): boolean {
  const given = new Float64Array(all).subarray(0, SAMPLE);
  const sorted = distinctOf(given.toSorted());
  const spacingMs = (sorted.at(-1)! - sorted[0]!) / sorted.length;
  /** The distance that nearly all times keep from the one `lag` before them, or NaN. */
  const beatOf = (times: Float64Array, lag: number, slack: number): number => {
    const distances = times.subarray(lag, 5000).map((time, i) => Math.abs(time - times[i]!));
    const usual = distances.toSorted()[distances.length >> 1]!;
    const kept = distances.filter((ms) => Math.abs(ms - usual) <= slack * usual).length;
    return kept >= Math.max(0.9 * distances.length, 10 * lag) ? usual : NaN;
  };
  // One after another, the series start over, so the file has more times than its beat has room for.
  if (beatOf(given, 1, 0.1) > 1.5 * spacingMs) return true;
  // In order of time, they take turns. Beyond a few minutes, such a pattern is more likely one of working hours.
  const lags = Array.from({ length: 30 }, (_, i) => i + 2);
  return !beatOf(sorted, 1, 0.1) && lags.some((lag) => beatOf(sorted, lag, 0.005) <= 300 * SECOND_MS);
}

function roughStep(sorted: Float64Array): number {
  const median = sorted[(sorted.length - 1) >> 1]!;
  // The errors of neighbours cancel, so their mean is far closer than any one of them.
  const single = sorted.filter((ms) => ms > 0.5 * median && ms < 1.6 * median);
  const mean = single.reduce((sum, ms) => sum + ms) / single.length;
  const usual = USUAL_STEPS_MS.find((ms) => Math.abs(mean / ms - 1) < 0.1);
  return usual ?? (mean < SECOND_MS ? Math.ceil(mean) : Math.round(mean / SECOND_MS) * SECOND_MS);
}

function roughPhase(times: Float64Array, stepMs: number): number {
  // A mean of angles, as 59 s and 1 s past the minute are close.
  const angles = times.map((time) => (2 * Math.PI * modulo(time, stepMs)) / stepMs);
  const total = (part: (angle: number) => number): number => angles.reduce((sum, angle) => sum + part(angle), 0);
  const share = Math.atan2(total(Math.sin), total(Math.cos)) / (2 * Math.PI);
  return Math.abs(share) <= 0.25 ? 0 : modulo(Math.round((share * stepMs) / SECOND_MS) * SECOND_MS, stepMs);
}
