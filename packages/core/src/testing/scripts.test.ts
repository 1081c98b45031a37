import { describe, expect, it } from 'vitest';
import { createAutoscaler, createHistory } from '../index.js';
import * as kit from './index.js';

const { createContext, createVirtualClock, fakeBackend, memoryStore, scenario, scriptedPredictor, scriptedSource } =
  kit;
const at = (minute) => createContext({ now: minute * 60_000 });
const counting = scenario({ start: '1970-01-01' }).recorded([10, 20, NaN, 40, 50]);

describe('scriptedSource', () => {
  it('gives a list of answers in turn, and the last for ever', async () => {
    const source = scriptedSource([1, undefined, new Error('down'), 0]);
    expect(await source.read(at(0))).toEqual({ time: 0, value: 1 });
    expect(await source.read(at(1))).toHaveProperty('missing');
    await expect(source.read(at(2))).rejects.toThrow('down');
    expect([(await source.read(at(3))).value, (await source.read(at(4))).value]).toEqual([0, 0]);
    expect(source.reads).toEqual([0, 60_000, 120_000, 180_000, 240_000]);
  });

  it('follows a function of time, and then another script', async () => {
    const source = scriptedSource((time) => time / 60_000, { kind: 'backlog' });
    expect([source.kind, (await source.read(at(7))).value]).toEqual(['backlog', 7]);
    source.follow(3);
    expect((await source.read(at(8))).value).toBe(3);
  });

  it("gives a scenario's past, without its gaps, and none of its future", async () => {
    const samples = await scriptedSource(counting).history({ from: 0, to: 600_000, stepMs: 60_000 }, at(3));
    expect(samples.map(({ value }) => value)).toEqual([10, 20, 40]);
  });

  it('refuses what is no script', () => expect(() => scriptedSource('10')).toThrow('A script must be'));
});

describe('scriptedPredictor', () => {
  const spec = { stepMs: 60_000, horizonsMs: [60_000, 120_000, 180_000], quantiles: [0.5, 0.95], timezone: 'UTC' };
  const history = createHistory({ values: [999], start: 0, stepMs: 60_000 });

  it('forecasts its script, whatever it has seen, and bridges gaps', () => {
    expect(scriptedPredictor(counting, { upperPercent: 50 }).create(spec).forecast(history).values).toEqual([
      [20, 30],
      [20, 30],
      [40, 60],
    ]);
  });
});

it('carries state over a restart in a memoryStore, on a virtual clock', async () => {
  const [clock, store, backend] = [createVirtualClock(), memoryStore(), fakeBackend()];
  const options = { demand: scriptedSource(28), capacityPerReplica: 4, maxReplicas: 20, backend, clock, store };
  const stop = new AbortController();
  const running = createAutoscaler(options).run({ signal: stop.signal });
  await clock.advance(30 * 60_000);
  stop.abort();
  await running;
  expect(backend.capacityAt(clock.now()).ready).toBe(10);

  const { history } = (await createAutoscaler(options).tick()).demands.demand;
  expect(history.at(history.last - 25)).toBe(28);
});
