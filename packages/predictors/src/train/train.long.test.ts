import { createHistory, MINUTE_MS } from '@prescale/core';
import { beforeAll, describe, expect, it } from 'vitest';
import { biLstm } from '../bi-lstm/bi-lstm.js';
import { decodeModelFile, encodeModelFile } from '../bi-lstm/model-file.js';
import { pretrainedWeights } from '../bi-lstm/pretrained.js';
import { SPEC } from '../series.fixture.js';
import { leadingTrace } from './traces.fixture.js';
import { train } from './train.js';

const HORIZONS = [2, 10, 30, 60, 240, 420];

/** The mean absolute error of the predictor's median at each of `HORIZONS`, from the second day on. */
function errorsOf(weights, trace) {
  const model = biLstm({ weights }).create({ ...SPEC, horizonsMs: HORIZONS.map((minutes) => minutes * MINUTE_MS) });
  const errors = HORIZONS.map(() => 0);
  for (let t = 1440; t + 420 < trace.values.length; t += 7) {
    const history = createHistory({ ...trace, length: t + 1 });
    Array.from(model.learn(history));
    model
      .forecast(history)
      .values.forEach(([median], h) => (errors[h] += Math.abs(median - trace.values[t + HORIZONS[h]])));
  }
  return errors;
}

describe('where a side signal leads demand by ten minutes, fine-tuning', () => {
  const unseen = leadingTrace(10, 2);
  const batchesSeen = [];
  let result;
  const againstPretrained = (trace) => {
    const before = errorsOf(pretrainedWeights(), trace);
    return errorsOf(result.weights, trace).map((error, h) => error / before[h]);
  };

  beforeAll(async () => {
    const onProgress = ({ batch }) => batchesSeen.push(batch);
    result = await train({ trace: leadingTrace(7), backend: 'wasm', batches: 150, onProgress });
  });

  it('cuts the error by a fifth or more, on demand that it never saw', () => {
    expect(result).toMatchObject({
      improved: true,
      weights: { sides: ['logins'] },
      backend: { name: 'wasm', gpu: false },
    });
    expect(againstPretrained(unseen)[HORIZONS.indexOf(10)]).toBeLessThan(0.8);
  });

  it('stays good at every horizon', () => {
    expect(Math.max(...againstPretrained(unseen))).toBeLessThan(1.05);
  });

  it('does no harm while the signal is missing', () => {
    expect(Math.max(...againstPretrained({ ...unseen, sides: {} }))).toBeLessThan(1.05);
  });

  it('gives its verdict on the last fifth, and on the weights as a file holds them', () => {
    const { start } = unseen;
    expect(result.validation).toMatchObject({ from: start + 8064 * MINUTE_MS, to: start + 10_079 * MINUTE_MS });
    const { values } = decodeModelFile(encodeModelFile(result.weights));
    expect(values.every((value, i) => value === result.weights.values[i])).toBe(true);
  });

  it('tells of each batch', () => {
    expect(batchesSeen).toEqual([...Array(151).keys()]);
  });
});

describe('train', () => {
  const quickly = (options) => train({ backend: 'wasm', batches: 30, ...options });

  it('keeps the old weights when what it learned is untrue at the end', async () => {
    const trace = leadingTrace(3);
    trace.sides.logins = trace.sides.logins.map((value, t) => (t < 0.8 * 3 * 1440 ? value : 25 / value));
    const { improved, weights, validation } = await quickly({ trace });
    expect(improved).toBe(false);
    expect(validation.loss).toBeGreaterThan(1);
    expect(encodeModelFile(weights)).toBe(encodeModelFile(pretrainedWeights()));
  });

  it('makes the same weights from the same seed, whatever the last fifth holds', async () => {
    const trace = leadingTrace(3);
    const other = { ...trace, values: trace.values.map((value, t) => (t < 0.8 * 3 * 1440 ? value : value + 1)) };
    const [first, second] = [await quickly({ trace }), await quickly({ trace: other })];
    expect(first.improved).toBe(true);
    expect(second.validation.loss).not.toBe(first.validation.loss);
    expect(encodeModelFile(second.weights)).toBe(encodeModelFile(first.weights));
  });

  const trace = leadingTrace(3);
  const nine = Object.fromEntries([...'abcdefghi'].map((name) => [name, trace.values]));
  it.each([
    [{ trace: leadingTrace(1) }, 'too short to train on: it has 1440 values over 1d, and needs 500 values over 2d'],
    [{ trace: { ...trace, values: trace.values.slice().fill(NaN, 3400) } }, 'has 0 values from 2025-01-03T09:36'],
    [{ trace: { ...trace, values: trace.values.map(() => 0) } }, 'nothing but zeros'],
    [{ trace: { ...trace, sides: nine } }, 'would have 9 side signals'],
    [{ trace: { ...trace, sides: { cpu: [1] } } }, 'trace.sides.cpu must have 4320 values'],
    [{ trace, timezone: 'Mars' }, 'timezone must be'],
    [{ trace, weights: { sides: [], values: [] } }, 'weights must come from'],
  ])('says what is wrong with its input (%#)', async (options, expected) => {
    await expect(train(options)).rejects.toThrow(expected);
  });
});
