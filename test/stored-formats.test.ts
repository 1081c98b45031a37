import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createAutoscaler, MINUTE_MS, observedDemands } from '@prescale/core';
import { createVirtualClock, fakeBackend } from '@prescale/core/testing';
import { auto, encodeModelFile, readModelFile } from '@prescale/predictors';
import { describe, expect, it } from 'vitest';
import { prescale, tempFile } from '../packages/cli/src/cli.fixture.js';

// The samples were written by the code of commit 8955a05, and the wild one by ff86037, which writes the same model file.
// The one with checkpoints is of the same loop as the first, by the code that brought them in.
// Never make them again: a new format gets a new sample.
const sample = (name) => fileURLToPath(new URL(`samples/${name}`, import.meta.url));
const SNAPSHOT = sample('format-1.snapshot');
const MODEL = sample('model-1.json');

const START = Date.UTC(2025, 0, 6);
const STEP_MS = 15 * MINUTE_MS;
const STEPS = 4 * 96;
const valueAt = (t) => Math.round(100 + 60 * Math.sin((2 * Math.PI * t) / 96) + 4 * Math.sin(t * t));

/** The tick after the last that the sample saw, with a source that has no history. */
async function nextTick(bytes) {
  const events = [];
  const loop = createAutoscaler({
    name: 'llama',
    clock: createVirtualClock(START + STEPS * STEP_MS),
    interval: '15m',
    lead: '30m',
    capacityPerReplica: 10,
    maxReplicas: 50,
    predictor: auto(),
    demand: { kind: 'arrivals', id: 'sample', read: async ({ now }) => ({ time: now, value: valueAt(STEPS) }) },
    backend: {
      observe: async () => ({ requested: 16, desired: 16, ready: 16, starting: 0 }),
      scaleTo: async (accepted) => ({ accepted }),
    },
    store: { load: async () => bytes, save: async () => {} },
  });
  loop.events$.subscribe((event) => events.push(event));
  return { ...(await loop.tick()), events };
}

describe('a snapshot of format 1', () => {
  it('holds every value that was observed', () => {
    const { start, stepMs, values } = observedDemands(readFileSync(SNAPSHOT)).demand;
    expect({ start, stepMs }).toEqual({ start: START, stepMs: STEP_MS });
    expect([...values]).toEqual(Array.from({ length: STEPS }, (_, t) => valueAt(t)));
  });

  it('forecasts as the loop that wrote it went on to', async () => {
    const { decision, forecasts, events } = await nextTick(readFileSync(SNAPSHOT));
    expect(events.filter(({ level }) => level !== 'info')).toEqual([]);
    expect(decision).toMatchObject({
      desired: 16,
      demands: { demand: { forecast: expect.closeTo(108.4, 1), upper: expect.closeTo(114.58, 1) } },
    });
    // These are earned tick by tick, so a model that had only the history would lack them.
    expect(forecasts.demand.error).toEqual({ predictor: expect.closeTo(2.95), lastValue: expect.closeTo(5.66) });
    expect(forecasts.demand.members.map(({ weight }) => weight)).toEqual(
      [0.002, 0.776, 0.208, 0.014].map((weight) => expect.closeTo(weight)),
    );
    expect((await nextTick(undefined)).forecasts.demand.error).toBeUndefined();
  });
});

describe('a snapshot of format 1 with checkpoints', () => {
  it('forecasts as the loop that wrote it went on to', async () => {
    const { decision, events } = await nextTick(readFileSync(sample('format-1-checkpoints.snapshot')));
    expect(events.filter(({ level }) => level !== 'info')).toEqual([]);
    expect(decision.demands.demand).toMatchObject({
      forecast: expect.closeTo(108.4026, 3),
      upper: expect.closeTo(114.5819, 3),
    });
  });
});

describe('a snapshot of format 1 that has learned a wild value, five hours before its end', () => {
  const bytes = readFileSync(sample('format-1-wild.snapshot'));
  const MINUTES = 3 * 1440;
  const wave = (t) => Math.round(60 - 35 * Math.cos((2 * Math.PI * t) / 1440) + 2 * Math.sin(t * t));
  const observed = Array.from({ length: MINUTES }, (_, t) => (t === MINUTES - 300 ? Math.fround(1e12) : wave(t)));

  it('opens whole, and no longer holds the fleet at its maximum', async () => {
    const [clock, backend] = [createVirtualClock(), fakeBackend({ replicas: 200 })];
    const source = (id, at) => ({
      kind: 'arrivals',
      id,
      read: async ({ now }) => ({ time: now, value: at((now - START) / MINUTE_MS) }),
    });
    let saved = bytes;
    const loop = createAutoscaler({
      ...{ name: 'llama', clock, backend, lead: 'auto', capacityPerReplica: 4, maxReplicas: 200, predictor: auto() },
      demand: source('sample', wave),
      sides: { cpu: source('cpu', (t) => t % 7) },
      store: { load: async () => saved, save: async (_, next) => void (saved = next) },
    });
    for (let t = MINUTES; t < MINUTES + 20; t++) {
      clock.set(START + t * MINUTE_MS);
      expect((await loop.tick()).errors).toEqual([]);
    }
    expect(backend.capacityAt(clock.now()).requested).toBeLessThan(13);
    const { values, sides } = observedDemands(saved).demand;
    expect([...values.slice(0, MINUTES)]).toEqual(observed);
    expect([...sides.cpu.slice(0, MINUTES)]).toEqual(observed.map((_, t) => t % 7));
  });
});

describe('a model file of version 1', () => {
  it('opens whole', () => {
    const weights = readModelFile(MODEL);
    expect(weights.sides).toEqual(['cpu']);
    expect(JSON.parse(encodeModelFile(weights))).toEqual(JSON.parse(readFileSync(MODEL, 'utf8')));
  });

  it('forecasts better than the last value, and than the same network without its weights', async () => {
    const { sides, values } = readModelFile(MODEL);
    const blank = tempFile('blank.json', encodeModelFile({ sides, values: values.map(() => 0) }));
    const error = await errorOnLastDay('--predictor=bi-lstm', '--model', MODEL);
    expect(error).toBeLessThan(await errorOnLastDay('--predictor=last-value'));
    expect(error).toBeLessThan(await errorOnLastDay('--predictor=bi-lstm', '--model', blank));
  });
});

/** The summed error of a backtest of the snapshot, two hours ahead. */
async function errorOnLastDay(...flags) {
  const file = tempFile('decisions.csv', '');
  await prescale('backtest', SNAPSHOT, '--capacity=1', '--lead=2h', '--decisions', file, ...flags);
  const rows = readFileSync(file, 'utf8').trim().split('\n').slice(1);
  const errors = rows.map((row, t) => Math.abs(row.split(',')[2] - valueAt(t + 8)));
  return errors.slice(-96).reduce((sum, one) => sum + one);
}
