import { type Duration, formatDuration, type Frame, type LoopEvent, parseDuration } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import { summariseTrace } from '../findings/describe.js';
import type { Feedback, Warn } from '../text/feedback.js';
import { isoTime, percent } from '../text/format.js';

interface Watch {
  readonly onFrame: (frame: Frame, step: number) => void;
  readonly onEvent: (event: LoopEvent) => void;
  /** Once the loop has been through the trace. */
  readonly finish: () => void;
}

/** Follows the live loop through a trace, and says what makes its result less sure. `predictor` is its name. */
export function watchLoop(trace: Trace, predictor: string, { warn, progress }: Feedback): Watch {
  warnIfMostlyMissing(trace, warn);
  let hasLearned = false;
  let stepsSetAside = 0;

  function onFrame({ forecasts: { demand }, outcome }: Frame, step: number): void {
    if (outcome?.status === 'failed') throw outcome.error;
    progress?.(step / trace.values.length);
    hasLearned ||= demand !== undefined && demand.fallback !== 'warming-up';
    if (demand?.fallback === 'failed' || demand?.fallback === 'inaccurate') stepsSetAside++;
  }

  function finish(): void {
    if (!hasLearned)
      warn(`the trace is too short for ${predictor} to learn from, so the last value was used throughout`);
    if (stepsSetAside > 0) {
      const share = percent(stepsSetAside / trace.values.length);
      warn(`in all, the last value stood in for ${predictor} at ${share} of the steps, while it failed or did worse`);
    }
  }
  return { onFrame, onEvent: firstOfEachProblem(warn), finish };
}

function warnIfMostlyMissing(trace: Trace, warn: Warn): void {
  const { from, to, step, steps, missingSteps } = summariseTrace(trace);
  if (missingSteps <= steps / 2) return;
  const found = `${percent(missingSteps / steps)} of the steps of ${step} from ${from} to ${to} have no value`;
  warn(`${found}. Capacity is held through a gap: look for a stray row, or write 0 where there was no demand`);
}

/** The warm-up that was asked for, or none if it would leave nothing to score. */
export function usableWarmup({ values, stepMs }: Trace, warmup: Duration, warn: Warn): Duration {
  for (let t = Math.round(parseDuration(warmup) / stepMs); t < values.length; t++) {
    if (!Number.isNaN(values[t])) return warmup;
  }
  const span = formatDuration(values.length * stepMs);
  const remedy = 'Give a longer trace, or a shorter --warmup';
  warn(
    `a warm-up of ${warmup} leaves nothing of this ${span} trace to score, so all of it is scored, learning included. ${remedy}`,
  );
  return '0s';
}

// Gaps and bursts are ordinary in a trace, and the decisions file marks each one. A failed tick ends the backtest.
function firstOfEachProblem(warn: Warn): (event: LoopEvent) => void {
  const told = new Set(['signal-missing', 'burst-started', 'tick-failed']);
  return ({ level, code, time, message }) => {
    if (level === 'info' || told.has(code)) return;
    told.add(code);
    warn(`at ${isoTime(time)}: ${message}`);
  };
}
