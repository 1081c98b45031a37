import type { BlendMemberReport, Frame, LoopEvent, SizingOptions } from '@prescale/core';
import { blameFor } from '@prescale/core/internal';
import { replaySizing, simulate, type SimulateOptions, type Simulation } from '@prescale/core/simulate';
import { Reasons } from '../findings/reasons.js';
import type { Played, Simulated, Stages } from '../findings/simulated.js';
import type { Feedback } from '../text/feedback.js';
import { percent } from '../text/format.js';
import { withoutGlitches } from './glitches.js';
import { watchLoop } from './watch-loop.js';

interface Job {
  readonly setup: Omit<SimulateOptions, keyof SizingOptions>;
  readonly policy: SizingOptions;
  readonly stages?: Stages;
  /** Its name. */
  readonly predictor: string;
}

/** Runs the live loop over the trace, and says what makes its result less sure. */
export async function forecast(
  job: Job,
  feedback: Feedback,
): Promise<Pick<Simulated, 'simulation' | 'reasons' | 'members' | 'play'>> {
  const { setup, policy, stages, predictor } = job;
  const [{ trace }, { warn }] = [setup, feedback];
  const watch = watchLoop(trace, predictor, feedback);
  let members: readonly BlendMemberReport[] | undefined;
  const reasons = new Reasons(trace.values.length);
  let goalMissed: LoopEvent | undefined;
  const revisions = new Set<string | undefined>();
  let hasWild = false;
  const simulation = await simulate({
    ...{ ...policy, ...setup, stages: stages?.create() },
    onFrame(frame, step) {
      watch.onFrame(frame, step);
      if (frame.decision) reasons.note(frame, step);
      const { history, doubt } = frame.demands.demand ?? {};
      if (history) revisions.add(history.revision);
      hasWild ||= doubt?.kind === 'wild';
      members = frame.forecasts.demand?.members ?? members;
    },
    onEvent: (event) => (event.code === 'goal-missed' ? void (goalMissed = event) : watch.onEvent(event)),
  });
  // A bad day in a run that met its goal is no news.
  const { unserved } = simulation.prescale.score;
  if (goalMissed && unserved > Number(goalMissed.data!.goal)) {
    const why = blameFor(String(goalMissed.data!.cause));
    warn(`prescale alone missed the goal of ${policy.goal}: ${percent(unserved, 2)} of demand went unserved, ${why}`);
  }
  watch.finish();
  // Another policy would have had the same forecasts, unless the history was rewritten or a sample judged by the fleet's size.
  const isReusable =
    revisions.size <= 1 && !hasWild && !stages && (policy.quantile ?? policy.releaseQuantile) === undefined;
  const play = (other: SizingOptions): Promise<Played> =>
    playAgain({ ...job, policy: other }, isReusable && simulation);
  return { simulation: withoutGlitches(simulation, warn), reasons, members, play };
}

async function playAgain({ setup, policy, stages }: Job, earlier: Simulation | false): Promise<Played> {
  const reasons = new Reasons(setup.trace.values.length);
  const onFrame = (frame: Frame, step: number): void => frame.decision && reasons.note(frame, step);
  const alone = earlier
    ? { ...earlier.prescale, desired: await replaySizing(earlier, policy, onFrame) }
    : (await simulate({ ...policy, ...setup, stages: stages?.create(), onFrame })).prescale;
  return { alone, reasons };
}
