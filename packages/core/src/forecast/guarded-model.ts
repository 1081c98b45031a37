import type { Forecast, History, Model, ModelSpec, Predictor, WarmingUp } from '../contracts/predictor.js';
import type { Storable } from '../contracts/store.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import type { Calls } from '../frame/calls.js';
import type { LoopRuntime } from '../frame/frame.js';
import { DAY_MS, HOUR_MS } from '../time/duration.js';

/** Catching up on four weeks gets longer than one call. */
const LEARNING_TIMEOUTS = 4;
/** On a virtual clock no time passes, so only a count can end learning that never ends. */
const MOST_SLICES = 100_000;
const LONGEST_RETRY_MS = HOUR_MS;

/** A predictor's model, behind a wall: whatever it throws or returns, the loop gets a sound forecast or an error. */
export class GuardedModel {
  private model: Model | undefined;
  private failure: { error: PrescaleError; count: number; retryAt: number } | undefined;

  constructor(
    private readonly predictor: Predictor,
    private readonly spec: ModelSpec,
    private saved?: Storable,
  ) {}

  async forecast(history: History, runtime: LoopRuntime, calls: Calls): Promise<Forecast | WarmingUp | PrescaleError> {
    if (this.failure && history.last < this.failure.retryAt) return this.failure.error;
    // Many models that learned long histories side by side would all run out of time, and lose what they had saved.
    const isLongStart = !this.model && (history.last - history.first) * history.stepMs > DAY_MS;
    if (isLongStart && !(await runtime.takeTurn())) return { warmingUp: 'it waits for its turn to learn the history' };
    calls.throwIfCancelled();
    try {
      const model = (this.model ??= this.create());
      const slices = model.learn(history)[Symbol.iterator]();
      if (!slices.next().done) await finish(slices, runtime, calls);
      const forecast = vet(model.forecast(history), this.spec);
      this.failure = undefined;
      return forecast;
    } catch (thrown) {
      // The model may be half-updated, so the next try starts anew. That is costly, so tries get rarer.
      this.model = undefined;
      calls.throwIfCancelled();
      const count = (this.failure?.count ?? 0) + 1;
      const wait = Math.min(2 ** (count - 1), LONGEST_RETRY_MS / this.spec.stepMs);
      this.failure = { error: toPrescaleError(thrown), count, retryAt: history.last + wait };
      return this.failure.error;
    }
  }

  save(): Storable {
    return this.model ? this.model.save?.() : this.saved;
  }

  private create(): Model {
    const { saved } = this;
    this.saved = undefined;
    return this.predictor.create(this.spec, saved);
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
