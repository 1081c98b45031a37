import { predictorContract } from '../index.js';
import { itCatches } from './mistakes.fixture.js';

/** A correct predictor, a running mean. `flaw(sound, state, spec)` replaces methods of its models. */
function predictorWith({ name = 'mean', stateOf = (saved) => ({ next: 0, ...saved }), flaw = () => ({}) } = {}) {
  function create(spec, saved) {
    const state = stateOf(saved);
    const sound = {
      *learn(history) {
        for (state.next = Math.max(state.next, history.first); state.next <= history.last; state.next++) {
          const value = history.at(state.next);
          if (!Number.isNaN(value)) state.level = (state.level ?? value) * 0.8 + value * 0.2;
          if (state.next % 1000 === 0) yield;
        }
      },
      forecast: () =>
        state.level === undefined
          ? { warmingUp: 'no value yet' }
          : { values: spec.horizonsMs.map(() => spec.quantiles.map((q) => state.level * (0.5 + q))) },
      save: () => state,
    };
    return { ...sound, ...flaw(sound, state, spec) };
  }
  return { name, create };
}

const suiteOf = (given?, options?) => predictorContract(() => predictorWith(given), { timeout: '100s', ...options });

const model = (flaw) => ({ flaw });
const forecasting = (change) =>
  model((sound, _, spec) => ({ forecast: (history) => change(sound.forecast(history), history, spec) }));
const rows = (change) => forecasting(({ values }, history) => ({ values: values?.map((row) => change(row, history)) }));
const valued = (change) => rows((row, history) => row.map((value) => change(value, history)));

function keepsTheFirstHistory(sound) {
  let kept;
  return { learn: (history) => sound.learn((kept ??= history)), forecast: () => (kept.at(0), sound.forecast()) };
}

function* learnsForEver() {
  for (;;) yield;
}

function busy() {
  for (const start = process.cpuUsage(); process.cpuUsage(start).user < 600_000;) Array(10_000).fill(0);
  return [];
}

const shared = { next: 0 };
const resetShared = () => Object.assign(shared, { next: 0, level: undefined });

// prettier-ignore
itCatches({ suiteOf, bareOf: suiteOf }, [
  ['has no name', { name: '' }, 'name', /Its name is ""/],
  ['ignores the horizons', forecasting(({ values }) => ({ values: values.slice(0, 1) })), 'each horizon', /with 3 horizons.*a row for each/],
  ['has quantiles of its own', rows(([median]) => [median, median, median, median]), 'each horizon', /and 3 quantiles.*a value for each/],
  ['forecasts by a promise', forecasting(async (forecast) => forecast), 'each horizon', /gave a promise/],
  ['learns by a promise', model(() => ({ learn: async () => {} })), 'each horizon', /learn gave a promise.*generator/],
  ['forecasts in a unit of its own', valued(Math.log), 'each horizon', /median of 4\.\d+.*the demand itself/],
  ['never warms up', forecasting(() => ({ warmingUp: 'more' })), 'each horizon', /still warming up.*raise the suite's readyAfter/],
  ['changes the history', forecasting((forecast, history) => (history.last--, forecast)), 'each horizon', /changed the history.*copy what you change/],
  ['changes the spec', forecasting((forecast, _, spec) => (spec.quantiles.reverse(), forecast)), 'each horizon', /or the spec.*copy what you change/],
  ['never ends its learning', model(() => ({ learn: learnsForEver })), 'each horizon', /waiting for learn.*once it has reached history.last/],
  ['keeps a history that was lent', model(keepsTheFirstHistory), 'in order', /earlier tick.*only lent/],
  ['gives its quantiles falling', rows((row) => row.reverse()), 'in order', /On a daily wave.*sort each row/],
  ['crosses its quantiles in a fall', rows(([median, ...rest], { at, last }) => [median, ...rest.map(() => 2 * at(last))]), 'in order', /On a fall to zero.*sort each row/],
  ['carries a trend below zero', valued((value, { at, last }) => value + 6 * (at(last) - at(last - 1))), 'below zero', /On a fall to zero.*Math.max\(0/],
  ['divides by a demand of zero', valued((value) => (value * value) / value), 'below zero', /nothing but zeros.*NaN.*divide by no zero/],
  ['gives NaN in a gap', valued((_, { at, last }) => at(last)), 'gap', /ends in a gap, values\[0\] is \[NaN.*skip the NaN/],
  ['takes a gap for zero', valued((_, { at, last }) => at(last) || 0), 'gap', /median of 0.*not a zero/],
  ['throws with no history', forecasting(({ values }) => ({ values: [...values] })), 'little or nothing', /forecast, on \[\], failed.*warmingUp/],
  ['draws on chance', valued((value) => value + Math.random()), 'same forecasts', /A second model.*no Math.random/],
  ['learns the newest step at each call', model((sound, state) => ({ learn: (history) => ((state.next = Math.min(state.next, history.last)), sound.learn(history)) })), 'a step once', /Called twice a step.*remember the last step/],
  ['shares state between models', { stateOf: resetShared }, 'models apart', /Beside a model.*inside create/],
  ['saves only part of its state', model((_, state) => ({ save: () => ({ next: state.next }) })), 'restart', /Restored, it forecast.*all that it has learned/],
  ['saves a Map', model((_, state) => ({ save: () => new Map(Object.entries(state)) })), 'restart', /not plain data.*only JSON data/],
  ['never yields', model((sound) => ({ learn: (history) => (Array.from(sound.learn(history)), busy()) })), 'yields', /without yielding.*yield every few milliseconds/],
]);
