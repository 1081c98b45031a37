import { describe, expect, it } from 'vitest';
import { forecastAt } from '../index.js';
import { fakeSource, foreseeing, memoryStore, MINUTE, repeat, rig, START } from '../rig.fixture.js';

const at = (minutes) => new Date(START + minutes * MINUTE).toISOString();
const event = (from, to, effect) => ({ name: 'it', start: at(from), end: at(to), ...effect });
/** A demand of 100, but for `value` from one minute to another. */
const apartFrom = (from, to, value) => (now) =>
  now >= START + from * MINUTE && now < START + to * MINUTE ? value : 100;

describe('a multiplier', () => {
  it('has sharp edges in the forecast', async () => {
    const { ticks, last } = rig({ value: 100, events: [event(7, 13, { multiplier: 3 })] });
    await ticks(1);
    const medians = [0, 6, 7, 12, 13, 20].map((ahead) => forecastAt(last().forecasts.demand, ahead * MINUTE, 0.5));
    expect(medians).toEqual([100, 100, 300, 300, 100, 100]);
  });

  it('is ordered ahead, counted once, and no burst', async () => {
    const { ticks, frames, said } = rig({
      value: apartFrom(60, 120, 300),
      events: [event(60, 120, { multiplier: 3 })],
    });
    const counts = await ticks(130);
    expect([counts[45], Math.max(...counts), counts[129]]).toEqual([10, 30, 10]);
    expect(frames.slice(60, 120).map(({ capacity }) => capacity.ready)).toEqual(repeat(30, 60));
    expect(frames[50].decision.reason).toBe('event:it');
    expect(said('burst-started')).toEqual([]);
  });

  it.each([
    ['starts between ticks', 100.5, {}],
    ['is far more than the rate allows at once', 100, { scaleUpPerMinute: 1 }],
  ])('is ready for an event that %s', async (_, from, options) => {
    const { ticks, last } = rig({
      value: 100,
      replicas: 10,
      events: [event(from, 200, { multiplier: 8 })],
      ...options,
    });
    await ticks(101);
    expect(last().capacity.ready).toBe(80);
  });

  it('follows a flop down, and a greater success up as a burst', async () => {
    const events = [event(60, 180, { multiplier: 3 })];
    expect((await rig({ value: 100, events }).ticks(80)).at(-1)).toBe(10);
    const { ticks, said } = rig({ value: apartFrom(60, 180, 900), events });
    expect((await ticks(80)).at(-1)).toBe(90);
    expect(said('burst-started')).toHaveLength(1);
  });
});

describe('an ignored stretch', () => {
  const events = [event(30, 210, { ignore: true })];

  it.each([
    ['a predictor', foreseeing(() => 100)],
    ['the last value', undefined],
  ])('is followed down, and %s has capacity back when it ends', async (_, predictor) => {
    const { ticks, frames, said } = rig({ value: apartFrom(30, 210, 10), events, predictor });
    expect((await ticks(211))[190]).toBe(1);
    expect(frames[190].forecasts.demand).toMatchObject({ predictor: 'last-value', fallback: 'ignored' });
    expect(frames[210].capacity.ready).toBe(10);
    expect([said('predictor-paused').length, said('predictor-warming-up').length]).toEqual([1, 0]);
  });

  it('is served where demand is high, and not held against the predictor', async () => {
    const { ticks, last } = rig({ value: apartFrom(30, 210, 400), events, predictor: foreseeing(() => 100) });
    expect((await ticks(240)).slice(35, 210)).toEqual(repeat(40, 175));
    expect(last().forecasts.demand).toMatchObject({ fallback: undefined, error: { predictor: 0, lastValue: 0 } });
  });

  it('with a multiplier is ordered ahead and counted once', async () => {
    const both = [event(30, 90, { ignore: true, multiplier: 3 })];
    const counts = await rig({ value: apartFrom(30, 90, 300), events: both }).ticks(100);
    expect([counts[20], Math.max(...counts), counts[99]]).toEqual([30, 30, 10]);
  });

  it('is served when it covers the whole history', async () => {
    expect(await rig({ value: 70, events: [event(-60, 5, { ignore: true })] }).ticks(2)).toEqual([7, 7]);
  });
});

it('lends the model a history without the events, and leaves the real one alone', async () => {
  const read = (series) => [0, 1, 2, 3].map((step) => series.at(START / MINUTE + step));
  let lent;
  const predictor = foreseeing(() => 100, { learn: (history) => ((lent = history), []) });
  const events = [event(1, 2, { multiplier: 4 }), event(2, 3, { ignore: true })];
  const { ticks, last } = rig({ value: 100, sides: { cpu: fakeSource(7) }, events, predictor });
  await ticks(4);
  expect(read(lent)).toEqual([100, 25, NaN, 100]);
  expect(read(lent.sides.cpu)).toEqual([7, NaN, NaN, 7]);
  expect(read(last().demands.demand.history)).toEqual(repeat(100, 4));
});

const outage = event(5, 40, { ignore: true });

it.each([
  ['the same events', [outage], [outage], true],
  ['another name', [outage], [{ ...outage, name: 'outage' }], true],
  ['a later end to what is under way', [outage], [{ ...outage, end: at(90) }], true],
  ['a new event from now on', [], [event(20, 30, { multiplier: 2 })], true],
  ['a new floor in the past', [], [event(5, 10, { minReplicas: 2 })], true],
  ['an event gone that is older than the history', [event(-90, -60, { ignore: true })], [], true],
  ['a new event in the past', [], [outage], false],
  ['a past event gone', [outage], [], false],
  ['another multiplier in the past', [event(5, 9, { multiplier: 2 })], [event(5, 9, { multiplier: 3 })], false],
])('restarted with %s, keeps its model or not as the past has it', async (_, before, after, isKept) => {
  const store = memoryStore();
  const given = [];
  const { create } = foreseeing(() => 10, { save: () => 'learned' });
  const predictor = { name: 'seer', create: (spec, saved) => (given.push(saved), create(spec)) };
  await rig({ store, predictor, events: before }).ticks(20);
  await rig({ store, predictor, events: after, start: START + 20 * MINUTE }).ticks(1);
  expect(given).toEqual([undefined, isKept ? 'learned' : undefined]);
});
