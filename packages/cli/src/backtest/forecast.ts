import { type Duration, formatDuration, type LoopEvent, type BlendMemberReport, parseDuration } from '@prescale/core';
import { simulate, type SimulateOptions, type Simulation, type Trace } from '@prescale/core/simulate';
import { summariseTrace } from '../findings/describe.js';
import { Reasons } from '../findings/reasons.js';
import { withoutGlitches } from './glitches.js';
import type { Feedback, Warn } from '../text/feedback.js';
import { isoTime, percent } from '../text/format.js';

/** Runs the live loop over the trace, and says what makes its result less sure. `predictor` is its name. */
export async function forecast(
  options: SimulateOptions & { warmup: Duration },
  predictor: string,
  { warn, progress }: Feedback,
): Promise<{ simulation: Simulation; reasons: Reasons; members?: readonly BlendMemberReport[] }> {
  const { trace } = options;
  warnIfMostlyMissing(trace, warn);
  let hasLearned = false;
  let stepsSetAside = 0;
  let members: readonly BlendMemberReport[] | undefined;
  const reasons = new Reasons(trace.values.length);
  const tell = firstOfEachProblem(warn);
  let goalMissed: LoopEvent | undefined;
  const simulation = await simulate({
    ...options,
    warmup: usableWarmup(trace, options.warmup, warn),
    onFrame(frame, step) {
      const [{ demand }, { outcome }] = [frame.forecasts, frame];
      if (outcome?.status === 'failed') throw outcome.error;
      if (frame.decision) reasons.note(frame, step);
      progress?.(step / trace.values.length);
      hasLearned ||= demand !== undefined && demand.fallback !== 'warming-up';
      if (demand?.fallback === 'failed' || demand?.fallback === 'inaccurate') stepsSetAside++;
      members = demand?.members ?? members;
    },
    onEvent: (event) => (event.code === 'goal-missed' ? void (goalMissed = event) : tell(event)),
  });
  // A bad day in a run that met its goal is no news.
  const { unserved } = simulation.prescale.score;
  if (goalMissed && unserved > Number(goalMissed.data!.goal)) {
    const why = goalMissed.message.slice(goalMissed.message.indexOf('mostly'));
    warn(`the goal of ${options.goal} was missed: ${percent(unserved, 2)} of demand went unserved, ${why}`);
  }
  if (!hasLearned) warn(`the trace is too short for ${predictor} to learn from, so the last value was used throughout`);
  if (stepsSetAside > 0) {
    const share = percent(stepsSetAside / trace.values.length);
    warn(`in all, the last value stood in for ${predictor} at ${share} of the steps, while it failed or did worse`);
  }
  return { simulation: withoutGlitches(simulation, warn), reasons, members };
}

function warnIfMostlyMissing(trace: Trace, warn: Warn): void {
  const { from, to, step, steps, missingSteps } = summariseTrace(trace);
  if (missingSteps <= steps / 2) return;
  const found = `${percent(missingSteps / steps)} of the steps of ${step} from ${from} to ${to} have no value`;
  warn(`${found}. Capacity is held through a gap: look for a stray row, or write 0 where there was no demand`);
}

function usableWarmup({ values, stepMs }: Trace, warmup: Duration, warn: Warn): Duration {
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
