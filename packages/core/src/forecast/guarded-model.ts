import type { Forecast, History, Model, ModelSpec, Predictor, WarmingUp } from '../contracts/predictor.js';
import type { Storable } from '../contracts/store.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import type { Calls } from '../frame/calls.js';
import type { LoopRuntime } from '../frame/frame.js';
import { DAY_MS, HOUR_MS } from '../time/duration.js';

const LONGEST_RETRY_MS = HOUR_MS;
/** Catching up on four weeks gets longer than one call. */
const LEARNING_TIMEOUTS = 4;

/**
 * A predictor's model, behind a wall: whatever it throws or returns, you get a sound forecast or an error. One that has
 * failed sits out, and is made anew within an hour. The loop puts one around its predictor, and a blend around each member.
 */
export class GuardedModel {
  private model: Model | undefined;
  private failure: { error: PrescaleError; count: number; retryAt: number } | undefined;

  /** `saved` is what `save` returned. Learning fails after `mostSlices`, where four weeks take a few thousand. */
  constructor(
    private readonly predictor: Predictor,
    private readonly spec: ModelSpec,
    private saved?: Storable,
    private readonly mostSlices = 20_000,
  ) {}

  /** Whether `learn` would make a new model, which has all of the history to go through. */
  startsAnew(history: History): boolean {
    return !this.model && history.last >= (this.failure?.retryAt ?? -Infinity);
  }

  /** As `Model.learn`, but it never throws. An error that is thrown into it, such as a timeout, fails the model. */
  *learn(history: History): Generator<void, void> {
    if (!this.model && !this.startsAnew(history)) return;
    // A model that is cut short may be half-updated, and what was saved may be what makes it fail: neither is kept.
    const { model: kept, saved, mostSlices } = this;
    this.model = this.saved = undefined;
    try {
      const model = kept ?? this.predictor.create(this.spec, saved);
      let slices = 0;
      for (const slice of model.learn(history)) {
        if (++slices > mostSlices) throw new PrescaleError('timeout', `learning did not end in ${mostSlices} slices`);
        yield slice;
      }
      this.model = model;
    } catch (thrown) {
      this.fail(thrown, history);
    }
  }

  /** A copy of the model's forecast with negative and crossing quantiles mended, what it waits for, or why it failed. */
  forecast(history: History): Forecast | WarmingUp | PrescaleError {
    if (!this.model) return this.failure?.error ?? { warmingUp: 'it has not learned the history' };
    try {
      const forecast = vet(this.model.forecast(history), this.spec);
      this.failure = undefined;
      return forecast;
    } catch (thrown) {
      return this.fail(thrown, history);
    }
  }

  /** What the constructor needs in order to go on from here. */
  save(): Storable {
    return this.model ? this.model.save?.() : this.saved;
  }

  /** Starting anew is costly, so tries get rarer. */
  private fail(thrown: unknown, history: History): PrescaleError {
    const count = (this.failure?.count ?? 0) + 1;
    const wait = Math.min(2 ** (count - 1), LONGEST_RETRY_MS / this.spec.stepMs);
    this.model = undefined;
    this.failure = { error: toPrescaleError(thrown), count, retryAt: history.last + wait };
    return this.failure.error;
  }
}

export type Answer = ReturnType<GuardedModel['forecast']>;

/** Lets a model learn between turns of the event loop and within a time limit, and then asks for its forecast. */
export async function ask(model: GuardedModel, history: History, runtime: LoopRuntime, calls: Calls): Promise<Answer> {
  // Many models that learned long histories side by side would all run out of time, and lose what they had saved.
  const isLongStart = model.startsAnew(history) && (history.last - history.first) * history.stepMs > DAY_MS;
  if (isLongStart && !(await runtime.takeTurn())) return { warmingUp: 'it waits for its turn to learn the history' };
  calls.throwIfCancelled();
  const slices = model.learn(history);
  if (!slices.next().done) {
    const finished = calls.run(async ({ signal }) => {
      do await runtime.clock.pause();
      while (!signal.aborted && !slices.next().done);
    }, LEARNING_TIMEOUTS * runtime.timeoutMs);
    await finished.catch((error) => (calls.throwIfCancelled(), slices.throw(error)));
    calls.throwIfCancelled();
  }
  return model.forecast(history);
}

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
