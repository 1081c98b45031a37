import type { Forecast, History, Model, ModelSpec, Predictor, WarmingUp } from '../contracts/predictor.js';
import type { SaveOccasion, Storable } from '../contracts/store.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import { HOUR_MS } from '../time/duration.js';

const LONGEST_RETRY_MS = HOUR_MS;

/**
 * A predictor's model, behind a wall: whatever it throws or returns, you get a sound forecast or an error. One that has
 * failed sits out, and is made anew within an hour. The loop puts one around its predictor, and a blend around each member.
 *
 * A model fails if it throws, forecasts NaN or yields over 20,000 times in one `learn`. Negative and crossing quantiles
 * are mended.
 */
export class GuardedModel {
  private model: Model | undefined;
  /** Made, and yet to learn for the first time. */
  private made: Model | undefined;
  private failure: { error: PrescaleError; count: number; retryAt: number } | undefined;

  /** `saved` is what `save` returned. Learning fails after `mostSlices`, where four weeks take a few thousand. */
  constructor(
    private readonly predictor: Predictor,
    private readonly spec: ModelSpec,
    private saved?: Storable,
    private readonly mostSlices = 20_000,
  ) {}

  /** @internal Whether `learn` would make a new model. */
  startsAnew(history: History): boolean {
    return !this.model && history.last >= (this.failure?.retryAt ?? -Infinity);
  }

  /** As `Model.hasLittleToLearn`. A model that is not to be made anew has. */
  hasLittleToLearn(history: History): boolean {
    if (!this.startsAnew(history)) return true;
    try {
      return this.make().hasLittleToLearn?.(history) === true;
    } catch {
      // `learn` runs into the same, and reports it.
      return false;
    }
  }

  /** As `Model.learn`, but it never throws. An error that is thrown into it, such as a timeout, fails the model. */
  *learn(history: History): Generator<void, void> {
    if (!this.model && !this.startsAnew(history)) return;
    const { mostSlices } = this;
    try {
      const model = this.model ?? this.make();
      // Until it has ended, the model may be half-updated.
      this.model = this.made = undefined;
      let slices = 0;
      for (const slice of model.learn(history)) {
        if (++slices > mostSlices) throw new PrescaleError('timeout', `learning did not end in ${mostSlices} slices`);
        yield slice;
      }
      [this.model, this.saved] = [model, undefined];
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
  save(occasion?: SaveOccasion): Storable {
    return this.model ? this.model.save?.(occasion) : this.saved;
  }

  private make(): Model {
    return (this.made ??= this.predictor.create(this.spec, this.saved));
  }

  /** Starting anew is costly, so tries get rarer. */
  private fail(thrown: unknown, history: History): PrescaleError {
    const count = (this.failure?.count ?? 0) + 1;
    const wait = Math.min(2 ** (count - 1), LONGEST_RETRY_MS / this.spec.stepMs);
    // What was saved may be what makes it fail.
    this.model = this.made = this.saved = undefined;
    this.failure = { error: toPrescaleError(thrown), count, retryAt: history.last + wait };
    return this.failure.error;
  }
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
