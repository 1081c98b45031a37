import type { Forecast, ModelSpec, Predictor } from '../../contracts/predictor.js';
import type { Storable } from '../../contracts/store.js';
import { decodeSnapshot, encodeSnapshot } from '../../snapshot/snapshot.js';
import { durationSchema } from '../../options/schema.js';
import { createRandom } from '../../simulate/random.js';
import { DAY_MS, type Duration, MINUTE_MS, parseDuration } from '../../time/duration.js';
import { type Demand, ModelDriver } from './model-driver.js';
import { type ContractCheck, type ContractOptions, defineSuite, type Open } from './suite.js';
import { breach, show, threw } from './trial.js';

/** How a predictor is tried. */
export interface PredictorContractOptions extends ContractOptions<Predictor> {
  /** The history that its models get, after which they must forecast. Default `8d`, so that a week repeats. */
  readyAfter?: Duration;
}

const SUITE = {
  plugin: 'predictor',
  methods: ['create'],
  hooks: [],
  settings: { readyAfter: durationSchema('The history that a model gets', '1h', '28d') },
};

const specOf = (stepMs: number, steps: number[], quantiles: number[]): ModelSpec => ({
  stepMs,
  horizonsMs: steps.map((count) => count * stepMs),
  quantiles,
  timezone: 'UTC',
});
const SPEC = specOf(5 * MINUTE_MS, [1, 3, 6], [0.5, 0.9, 0.95, 0.98]);
const FINE_SPEC = specOf(MINUTE_MS, [10, 15], [0.5, 0.7, 0.999]);

const LEVEL = 100;
/** Ticks after the warm-up. */
const TICKS = 6;
/** The contract says a few milliseconds. This leaves room for cold code on a slow machine. */
const LONGEST_SLICE_MS = 500;

/**
 * The checks that every predictor must pass, on generated demand around 100. `create` makes the predictor for each.
 *
 * @example
 * for (const { name, run } of predictorContract(() => myPredictor())) test(name, run);
 */
export function predictorContract(
  create: () => Predictor | Promise<Predictor>,
  options: PredictorContractOptions = {},
): ContractCheck[] {
  const list = defineSuite<Predictor, Predictor>(SUITE, create, options);
  const warmSteps = Math.ceil(parseDuration(options.readyAfter ?? '8d') / SPEC.stepMs);
  const demands = demandsOf(warmSteps + TICKS);

  async function start(open: Open<Predictor, Predictor>) {
    const subject = await open();
    return (demand = demands.daily, spec = SPEC, saved?: Storable) => new ModelDriver(subject, spec, demand, saved);
  }

  /** The forecasts of the ticks from the end of the warm-up, each tried `times` over. */
  async function follow(model: ModelDriver, from = 0, to = TICKS, times = 1) {
    const forecasts = [];
    for (let tick = from; tick <= to; tick++) {
      for (let again = 1; again < times; again++) await model.tick(warmSteps + tick);
      forecasts.push(await model.forecast(warmSteps + tick));
    }
    return forecasts;
  }

  const eachRow =
    (isSound: (row: readonly number[]) => boolean, fix: string) => async (open: Open<Predictor, Predictor>) => {
      const modelOf = await start(open);
      for (const demand of [demands.daily, demands.collapse, demands.zeros]) {
        const row = (await follow(modelOf(demand))).flat().find((one) => !isSound(one));
        if (row) throw breach(`On ${demand.name}, the quantiles ${show(SPEC.quantiles)} are ${show(row)}`, fix);
      }
    };

  return list({
    'has a name': async (open) => {
      const { name } = (await open()).plugin;
      if (typeof name === 'string' && name !== '') return;
      throw breach(`Its name is ${show(name)}`, 'give it one that stays, as saved models are found by it');
    },

    "forecasts each horizon and quantile, in the demand's unit": async (open) => {
      const modelOf = await start(open);
      const fine = steadyDemand(warmSteps * (SPEC.stepMs / FINE_SPEC.stepMs));
      for (const model of [modelOf(demands.steady), modelOf(fine, FINE_SPEC)]) {
        requireLevel(await model.forecast(), fine, 'forecast the demand itself, with the median first in each row');
      }
    },

    'keeps its quantiles in order': eachRow(
      (row) => row.every((value, q) => q === 0 || value >= row[q - 1]!),
      'sort each row, so that no quantile is below the one before',
    ),

    'forecasts nothing below zero': eachRow((row) => Math.min(...row) >= 0, 'take Math.max(0, value)'),

    'takes a gap as unknown, not as zero': async (open) => {
      const values = await (await start(open))(demands.gaps).tick();
      if (values) requireLevel(values, demands.gaps, 'skip the NaN that history.at gives in a gap: it is not a zero');
    },

    'starts from little or nothing': async (open) => {
      const modelOf = await start(open);
      for (const values of [[], [NaN, NaN], [LEVEL]]) await modelOf({ name: `[${values.join(', ')}]`, values }).tick();
    },

    'gives the same forecasts for the same history': async (open) => {
      const modelOf = await start(open);
      const fix = 'use no Math.random and no clock, and keep all state in the model, so that runs can be repeated';
      requireSame(await follow(modelOf()), await follow(modelOf()), 'A second model', fix);
    },

    'learns a step once, however often it is called': async (open) => {
      const modelOf = await start(open);
      const fix = 'remember the last step learned, as a loop may tick several times a step';
      requireSame(await follow(modelOf()), await follow(modelOf(), 0, TICKS, 2), 'Called twice a step, it', fix);
    },

    'keeps its models apart': async (open) => {
      const modelOf = await start(open);
      const alone = [...(await follow(modelOf())), ...(await follow(modelOf(demands.collapse)))];
      const beside = (await Promise.all([follow(modelOf()), follow(modelOf(demands.collapse))])).flat();
      const fix = 'make all state inside create, as one predictor makes a model for each demand';
      requireSame(alone, beside, 'Beside a model of another demand, it', fix);
    },

    'goes on after a restart': async (open) => {
      const modelOf = await start(open);
      const model = modelOf();
      await follow(model, 0, 2);
      const saved = throughSnapshot(await model.save());
      const restored = await follow(modelOf(demands.daily, SPEC, saved), 3);
      // With nothing saved it learns afresh, and need not come to the same.
      if (saved === undefined) return;
      const fix = 'return from save all that it has learned, and take it up in create(spec, saved)';
      requireSame(await follow(model, 3), restored, 'Restored, it', fix);
    },

    'yields while it learns four weeks': async (open) => {
      const model = (await start(open))(steadyDemand((28 * DAY_MS) / FINE_SPEC.stepMs), FINE_SPEC);
      await model.forecast();
      if (model.longestSliceMs <= LONGEST_SLICE_MS) return;
      const fix = 'do long work in learn, and yield every few milliseconds, as the whole process waits meanwhile';
      throw breach(`It worked for ${Math.round(model.longestSliceMs)} ms without yielding`, fix);
    },
  });
}

function generate(name: string, length: number, levelAt: (step: number) => number): Demand {
  const random = createRandom(1);
  return { name, values: Float32Array.from({ length }, (_, step) => levelAt(step) * (1 + 0.03 * random.normal())) };
}

const steadyDemand = (length: number): Demand => generate(`a steady ${LEVEL}`, length, () => LEVEL);

function demandsOf(length: number) {
  const daily = (step: number): number => LEVEL * (1 + Math.sin((2 * Math.PI * step * SPEC.stepMs) / DAY_MS) / 2);
  const isGap = (step: number): boolean => step % 97 < 3 || step >= length - 2;
  return {
    steady: steadyDemand(length),
    daily: generate('a daily wave', length, daily),
    collapse: generate('a fall to zero', length, (step) => LEVEL * Math.min(8, Math.max(0, length - 3 - step))),
    zeros: generate('nothing but zeros', length, () => 0),
    gaps: generate(`a steady ${LEVEL} that ends in a gap`, length, (step) => (isGap(step) ? NaN : LEVEL)),
  };
}

function requireLevel(values: Forecast['values'], { name }: Demand, fix: string): void {
  const row = values.find(([median]) => Math.abs(median! - LEVEL) > LEVEL / 4);
  if (row) throw breach(`On ${name}, it forecast a median of ${row[0]}`, fix);
}

/** Up to the rounding of state that is saved as 32-bit floats. */
function requireSame(first: Forecast['values'][], second: Forecast['values'][], who: string, fix: string): void {
  const [expected, given] = [first.flat(2), second.flat(2)];
  const at = expected.findIndex((value, i) => Math.abs(value - given[i]!) > 1e-5 * LEVEL);
  if (at >= 0) throw breach(`${who} forecast ${given[at]} in place of ${expected[at]}`, fix);
}

function throughSnapshot(model: Storable): Storable {
  try {
    return decodeSnapshot(encodeSnapshot({ state: {}, memory: { model } })).memory.model;
  } catch (error) {
    throw threw('Storing what save gave', error, 'return only JSON data, Float32Array and Float64Array');
  }
}
