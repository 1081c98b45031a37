import type { History, Model, ModelSpec, Predictor } from '../contracts/predictor.js';
import type { Storable } from '../contracts/store.js';
import { type PrescaleError, toPrescaleError } from '../errors.js';
import { HOUR_MS } from '../time/duration.js';

const LONGEST_RETRY_MS = HOUR_MS;

/** Holds a predictor's model, and makes another after it has failed. */
export class RestartableModel {
  /** Absent until it is opened, and after a failure. */
  model: Model | undefined;
  private failure: { error: PrescaleError; count: number; retryAt: number } | undefined;

  constructor(
    private readonly predictor: Predictor,
    readonly spec: ModelSpec,
    private saved: Storable,
  ) {}

  /** The last failure, if it is too soon to try again. */
  standingFailure(history: History): PrescaleError | undefined {
    return this.failure && history.last < this.failure.retryAt ? this.failure.error : undefined;
  }

  /** Only the first model gets what was saved, as that may be what made it fail. */
  open(): Model {
    const { saved } = this;
    this.saved = undefined;
    return (this.model ??= this.predictor.create(this.spec, saved));
  }

  succeed(): void {
    this.failure = undefined;
  }

  /** The model may be half-updated, so the next try starts anew. That is costly, so tries get rarer. */
  fail(thrown: unknown, history: History): PrescaleError {
    this.model = undefined;
    const count = (this.failure?.count ?? 0) + 1;
    const wait = Math.min(2 ** (count - 1), LONGEST_RETRY_MS / this.spec.stepMs);
    this.failure = { error: toPrescaleError(thrown), count, retryAt: history.last + wait };
    return this.failure.error;
  }

  save(): Storable {
    return this.model ? this.model.save?.() : this.saved;
  }
}
