import type { BlendMemberReport, Duration, LoopEvent } from '@prescale/core';
import { simulate, type SimulateOptions, type Simulation } from '@prescale/core/simulate';
import { Reasons } from '../findings/reasons.js';
import type { Feedback } from '../text/feedback.js';
import { percent } from '../text/format.js';
import { withoutGlitches } from './glitches.js';
import { usableWarmup, watchLoop } from './watch-loop.js';

/** Runs the live loop over the trace, and says what makes its result less sure. `predictor` is its name. */
export async function forecast(
  options: SimulateOptions & { warmup: Duration },
  predictor: string,
  feedback: Feedback,
): Promise<{ simulation: Simulation; reasons: Reasons; members?: readonly BlendMemberReport[] }> {
  const [{ trace }, { warn }] = [options, feedback];
  const watch = watchLoop(trace, predictor, feedback);
  let members: readonly BlendMemberReport[] | undefined;
  const reasons = new Reasons(trace.values.length);
  let goalMissed: LoopEvent | undefined;
  const simulation = await simulate({
    ...options,
    warmup: usableWarmup(trace, options.warmup, warn),
    onFrame(frame, step) {
      watch.onFrame(frame, step);
      if (frame.decision) reasons.note(frame, step);
      members = frame.forecasts.demand?.members ?? members;
    },
    onEvent: (event) => (event.code === 'goal-missed' ? void (goalMissed = event) : watch.onEvent(event)),
  });
  // A bad day in a run that met its goal is no news.
  const { unserved } = simulation.prescale.score;
  if (goalMissed && unserved > Number(goalMissed.data!.goal)) {
    const why = goalMissed.message.slice(goalMissed.message.indexOf('mostly'));
    warn(`the goal of ${options.goal} was missed: ${percent(unserved, 2)} of demand went unserved, ${why}`);
  }
  watch.finish();
  return { simulation: withoutGlitches(simulation, warn), reasons, members };
}
