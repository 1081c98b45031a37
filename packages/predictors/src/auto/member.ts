import {
  type Forecast,
  type History,
  HOUR_MS,
  type BlendMemberReport,
  type Model,
  type ModelSpec,
} from '@prescale/core';
import { type Predictor, type Storable, toPrescaleError } from '@prescale/core';

/** Learning that has not ended after this many slices never will. Four weeks take a few thousand. */
const MOST_SLICES = 20_000;
const LONGEST_RETRY_MS = HOUR_MS;

/** One of `auto`'s members. When it throws, hangs or talks nonsense, it sits out and later starts anew. */
export class Member {
  readonly name: string;
  status: BlendMemberReport['status'] = 'warming-up';
  problem: string | undefined;
  private model: Model | undefined;
  private failures = 0;
  private retryAt = -Infinity;

  constructor(
    private readonly predictor: Predictor,
    private readonly spec: ModelSpec,
    private saved: Storable,
  ) {
    this.name = predictor.name;
  }

  *learn(history: History): Iterable<void> {
    if (history.last < this.retryAt) return;
    try {
      const { saved } = this;
      this.saved = undefined;
      this.model ??= this.predictor.create(this.spec, saved);
      let slices = 0;
      for (const slice of this.model.learn(history)) {
        if (++slices > MOST_SLICES) throw new Error(`learning did not end within ${MOST_SLICES} slices`);
        yield slice;
      }
    } catch (error) {
      this.fail(error, history);
    }
  }

  forecast(history: History): Forecast['values'] | undefined {
    if (!this.model) return undefined;
    try {
      const forecast = this.model.forecast(history);
      const values = 'warmingUp' in forecast ? undefined : this.vet(forecast);
      this.status = values ? 'active' : 'warming-up';
      this.problem = undefined;
      this.failures = 0;
      return values;
    } catch (error) {
      this.fail(error, history);
      return undefined;
    }
  }

  save(): Storable {
    return this.model ? this.model.save?.() : this.saved;
  }

  private vet({ values }: Forecast): Forecast['values'] {
    for (let h = 0; h < this.spec.horizonsMs.length; h++) {
      for (let q = 0; q < this.spec.quantiles.length; q++) {
        const value = values[h]?.[q];
        if (!(value! >= 0 && value! < Infinity)) throw new Error(`values[${h}][${q}] of its forecast is ${value}`);
      }
    }
    return values;
  }

  private fail(error: unknown, history: History): void {
    this.model = undefined;
    this.status = 'failed';
    this.problem = toPrescaleError(error).message;
    this.retryAt = history.last + Math.min(2 ** this.failures++, LONGEST_RETRY_MS / this.spec.stepMs);
  }
}
