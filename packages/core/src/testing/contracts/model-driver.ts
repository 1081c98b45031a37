import type { Forecast, History, Model, ModelSpec, Predictor, WarmingUp } from '../../contracts/predictor.js';
import type { Storable } from '../../contracts/store.js';
import { createHistory } from '../../history/create-history.js';
import { systemClock } from '../../time/clock.js';
import { breach, show, threw, type Trial } from './trial.js';

/** A Monday. */
const START = Date.UTC(2026, 0, 5);

/** A demand, and what to call it in a failure. */
export interface Demand {
  readonly name: string;
  readonly values: ArrayLike<number>;
}

/** Calls one model as the loop does, and holds every answer to the shape of its spec. */
export class ModelDriver {
  /** The most that the model has worked without yielding, in milliseconds. */
  longestSliceMs = 0;
  private model?: Model;
  private readonly lentSpec: ModelSpec;

  constructor(
    private readonly given: { plugin: Predictor; trial: Trial },
    private readonly spec: ModelSpec,
    readonly demand: Demand,
    private readonly saved?: Storable,
  ) {
    this.lentSpec = structuredClone(spec);
  }

  /** Learns the first `length` values and forecasts. Gives nothing while the model is warming up. */
  async tick(length = this.demand.values.length): Promise<Forecast['values'] | undefined> {
    const { history, giveBack } = lend(
      createHistory({ ...this.demand, start: START, stepMs: this.spec.stepMs, length }),
    );
    const model = (this.model ??= await this.call('create', () => this.given.plugin.create(this.lentSpec, this.saved)));
    const work = await this.call('learn', () => ({ slices: model.learn(history) }));
    if (!work.slices?.[Symbol.iterator]) {
      throw breach(`learn gave ${show(work.slices)}`, 'write it as a generator, *learn(history), or return []');
    }
    const slices = work.slices[Symbol.iterator]();
    while (!(await this.call('learn', () => slices.next())).done) await systemClock.pause();
    const { answer } = await this.call('forecast', () => ({ answer: model.forecast(history) }));
    if (giveBack() || JSON.stringify(this.lentSpec) !== JSON.stringify(this.spec)) {
      throw breach('The model changed the history or the spec', 'copy what you change, as other models share them');
    }
    return this.vet(answer);
  }

  /** As `tick`, for a demand long enough that the model must forecast. */
  async forecast(length?: number): Promise<Forecast['values']> {
    const values = await this.tick(length);
    if (values) return values;
    const fix =
      "let one call of learn catch up with all of the history. If it needs more, raise the suite's readyAfter";
    throw breach(`On ${this.demand.name} it is still warming up`, fix);
  }

  save(): Promise<Storable> {
    return this.call('save', () => this.model!.save?.());
  }

  private async call<T>(method: string, work: () => T): Promise<T> {
    const timed = (): T => {
      const [since, cpu] = [systemClock.now(), process.cpuUsage()];
      const result = work();
      // The lesser of the two, so that neither a busy machine nor other threads count against the model.
      const sliceMs = Math.min(systemClock.now() - since, process.cpuUsage(cpu).user / 1000);
      this.longestSliceMs = Math.max(this.longestSliceMs, sliceMs);
      return result;
    };
    const ifStuck = 'end learn once it has reached history.last';
    const label = `${method}, on ${this.demand.name}`;
    const result = await this.given.trial.attempt({ label, work: timed, ifStuck });
    if (!result.failed) return result.value;
    throw threw(`${label},`, result.error, "take any history, and return { warmingUp: 'why' } while it is too short");
  }

  private vet(answer: Forecast | WarmingUp): Forecast['values'] | undefined {
    if (typeof (answer as WarmingUp)?.warmingUp === 'string') return undefined;
    const { horizonsMs, quantiles } = this.spec;
    const values = (answer as Forecast)?.values;
    const on = `On ${this.demand.name}, `;
    if (values?.length !== horizonsMs.length || values.some((row) => row?.length !== quantiles.length)) {
      const seen = `${on}with ${horizonsMs.length} horizons and ${quantiles.length} quantiles, it gave ${show(answer)}`;
      throw breach(
        seen,
        'return { values } with a row for each of spec.horizonsMs and a value for each of spec.quantiles',
      );
    }
    const wrong = values.findIndex((row) => !row.every(Number.isFinite));
    if (wrong < 0) return values.map((row) => [...row]);
    const fix = "skip the NaN that history.at gives in a gap, divide by no zero, or return { warmingUp: 'why' }";
    throw breach(`${on}values[${wrong}] is [${values[wrong]!.join(', ')}]`, fix);
  }
}

/** A history that cannot be read once it is given back, which tells whether it was changed. */
function lend(original: History): { history: History; giveBack: () => boolean } {
  let isLent = true;
  const at = (step: number): number => {
    if (isLent) return original.at(step);
    throw breach('The model read the history of an earlier tick', 'use the one of each call, as it is only lent');
  };
  const history = { ...original, at };
  const before = JSON.stringify(history);
  const giveBack = (): boolean => {
    isLent = false;
    return history.at !== at || JSON.stringify(history) !== before;
  };
  return { history, giveBack };
}
