import type { BlendMemberReport, Forecast, History, ModelSpec, Predictor, Storable } from '@prescale/core';
import { RestartableModel } from '@prescale/core/internal';

/** Learning that has not ended after this many slices never will. Four weeks take a few thousand. */
const MOST_SLICES = 20_000;

/** One of `auto`'s members. When it throws, hangs or talks nonsense, it sits out and later starts anew. */
export class Member extends RestartableModel {
  readonly name: string;
  status: BlendMemberReport['status'] = 'warming-up';
  problem: string | undefined;

  constructor(predictor: Predictor, spec: ModelSpec, saved: Storable) {
    super(predictor, spec, saved);
    this.name = predictor.name;
  }

  *learn(history: History): Iterable<void> {
    if (this.standingFailure(history)) return;
    try {
      let slices = 0;
      for (const slice of this.open().learn(history)) {
        if (++slices > MOST_SLICES) throw new Error(`learning did not end within ${MOST_SLICES} slices`);
        yield slice;
      }
    } catch (error) {
      this.sitOut(error, history);
    }
  }

  forecast(history: History): Forecast['values'] | undefined {
    if (!this.model) return undefined;
    try {
      const forecast = this.model.forecast(history);
      const values = 'warmingUp' in forecast ? undefined : this.vet(forecast);
      this.status = values ? 'active' : 'warming-up';
      this.problem = undefined;
      this.succeed();
      return values;
    } catch (error) {
      this.sitOut(error, history);
      return undefined;
    }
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

  private sitOut(error: unknown, history: History): void {
    this.status = 'failed';
    this.problem = this.fail(error, history).message;
  }
}
