import type { History } from '../contracts/predictor.js';
import type { Calls } from '../frame/calls.js';
import type { LoopRuntime } from '../frame/frame.js';
import { DAY_MS } from '../time/duration.js';
import type { GuardedModel } from './guarded-model.js';

/** Catching up on four weeks gets longer than one call. */
const LEARNING_TIMEOUTS = 4;

export type Answer = ReturnType<GuardedModel['forecast']>;

/** Lets a model learn between turns of the event loop, and within a time limit. */
export class Tutor {
  /** Learning that a tick left when it was cut short, as by a lost Lease. To drop it would be to drop the model. */
  private unfinished: Generator<void, void> | undefined;

  constructor(readonly model: GuardedModel) {}

  /** The model's forecast, once it has learned the history. */
  async ask(history: History, runtime: LoopRuntime, calls: Calls): Promise<Answer> {
    const { model } = this;
    // Many models that learned long histories side by side would all run out of time, and lose what they had saved.
    const isLong = (history.last - history.first) * history.stepMs > DAY_MS;
    if (isLong && !this.unfinished && !model.hasLittleToLearn(history) && !(await runtime.takeTurn()))
      return { warmingUp: 'it waits for its turn to learn the history' };
    calls.throwIfCancelled();
    if (this.unfinished) await this.finish(this.unfinished, runtime, calls);
    const slices = model.learn(history);
    if (!slices.next().done) await this.finish(slices, runtime, calls);
    return model.forecast(history);
  }

  private async finish(slices: Generator<void, void>, runtime: LoopRuntime, calls: Calls): Promise<void> {
    this.unfinished = slices;
    const finished = calls.run(async ({ signal }) => {
      do await runtime.clock.pause();
      while (!signal.aborted && !slices.next().done);
    }, LEARNING_TIMEOUTS * runtime.timeoutMs);
    await finished.catch((error) => (calls.throwIfCancelled(), slices.throw(error)));
    this.unfinished = undefined;
    calls.throwIfCancelled();
  }
}
