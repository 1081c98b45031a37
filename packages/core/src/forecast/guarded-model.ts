import type { Forecast, History, ModelSpec, WarmingUp } from '../contracts/predictor.js';
import { PrescaleError } from '../errors.js';
import type { Calls } from '../frame/calls.js';
import type { LoopRuntime } from '../frame/frame.js';
import { DAY_MS } from '../time/duration.js';
import { RestartableModel } from './restartable-model.js';

/** Catching up on four weeks gets longer than one call. */
const LEARNING_TIMEOUTS = 4;
/** On a virtual clock no time passes, so only a count can end learning that never ends. */
const MOST_SLICES = 100_000;

/** A predictor's model, behind a wall: whatever it throws or returns, the loop gets a sound forecast or an error. */
export class GuardedModel extends RestartableModel {
  async forecast(history: History, runtime: LoopRuntime, calls: Calls): Promise<Forecast | WarmingUp | PrescaleError> {
    const failure = this.standingFailure(history);
    if (failure) return failure;
    // Many models that learned long histories side by side would all run out of time, and lose what they had saved.
    const isLongStart = !this.model && (history.last - history.first) * history.stepMs > DAY_MS;
    if (isLongStart && !(await runtime.takeTurn())) return { warmingUp: 'it waits for its turn to learn the history' };
    calls.throwIfCancelled();
    try {
      const model = this.open();
      const slices = model.learn(history)[Symbol.iterator]();
      if (!slices.next().done) await finish(slices, runtime, calls);
      const forecast = vet(model.forecast(history), this.spec);
      this.succeed();
      return forecast;
    } catch (thrown) {
      // One that was cut short has not failed, but it too may be half-updated.
      this.model = undefined;
      calls.throwIfCancelled();
      return this.fail(thrown, history);
    }
  }
}

function finish(slices: Iterator<void>, { clock, timeoutMs }: LoopRuntime, calls: Calls): Promise<void> {
  return calls.run(async ({ signal }) => {
    for (let count = 0; count < MOST_SLICES; count++) {
      await clock.pause();
      if (signal.aborted || slices.next().done) return;
    }
    throw new PrescaleError('timeout', `learning did not end within ${MOST_SLICES} slices`);
  }, LEARNING_TIMEOUTS * timeoutMs);
}

/** Copies a forecast, so that a model may reuse its arrays, and mends negative or crossing quantiles. */
function vet(forecast: Forecast | WarmingUp, { horizonsMs, quantiles }: ModelSpec): Forecast | WarmingUp {
  if ('warmingUp' in forecast) return forecast;
  const values = horizonsMs.map((_, h) => {
    let floor = 0;
    return quantiles.map((_, q) => {
      const value = forecast.values?.[h]?.[q];
      if (Number.isFinite(value)) return (floor = Math.max(floor, value!));
      throw new PrescaleError('invalid-response', `values[${h}][${q}] of its forecast is ${value}`);
    });
  });
  return { values, members: forecast.members };
}
