import { firstValueFrom, NEVER, of, throwError, Subject } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { actuate, atLeast, createFrame, createHistory, detectBursts, explain, fromObservable } from '../index.js';
import { graduate, observe, predict, size, stage } from '../index.js';
import { fakeSource, foreseeing, hanging, MINUTE, START } from '../rig.fixture.js';

const through = (operator, fields = {}) => firstValueFrom(of(createFrame({ now: START, ...fields })).pipe(operator));
const having = (count, rest = {}) => ({ requested: count, desired: count, ready: count, starting: 0, ...rest });
const backendWith = (capacity) => ({
  observe: async () => capacity,
  scaleTo: vi.fn(async (accepted) => ({ accepted })),
  release: vi.fn(async () => {}),
});
const demand = (value, rest = {}) => ({ kind: 'arrivals', capacityPerReplica: 10, value, ...rest });
const forecast = (row, rest = {}) => ({
  horizonsMs: [10 * MINUTE],
  quantiles: [0.5, 0.95, 0.98],
  values: [row],
  ...rest,
});
const point = (minutes, order) => ({ aheadMs: minutes * MINUTE, order, keep: order, reason: 'forecast' });
const planOf = (...points) => ({ points, leadMs: 10 * MINUTE, complete: true, burst: false });

describe('observe', () => {
  it("refuses a demand whose history would be taken for another's side signal", () => {
    const one = { source: fakeSource(1), capacityPerReplica: 1 };
    const backend = backendWith(having(1));
    expect(() => observe({ backend, demands: { gpu: one, 'gpu/memory': one } })).toThrow('demands.gpu/memory must');
    expect(() => observe({ backend, demands: { cpu: one, 'gpu/memory': one } })).not.toThrow();
  });

  const observing = (source, capacity = having(3)) =>
    observe({ demand: source, capacityPerReplica: 10, backend: backendWith(capacity) });

  it('adds the demand, its history and the capacity', async () => {
    const { demands, capacity } = await through(observing(fakeSource(42)));
    expect(demands.demand).toMatchObject(demand(42));
    expect(demands.demand.history.at(START / MINUTE)).toBe(42);
    expect(capacity).toEqual(having(3));
  });

  it.each([-1, 1.5, NaN, undefined])('refuses %s as a count from the backend', async (ready) => {
    const frame = await through(observing(fakeSource(1), having(3, { ready })));
    expect(frame.capacity).toBeUndefined();
    expect(frame.errors.map(({ code }) => code)).toEqual(['invalid-response']);
  });

  it('aborts its calls when unsubscribed', () => {
    const read = hanging();
    of(createFrame())
      .pipe(observing({ kind: 'arrivals', read }))
      .subscribe()
      .unsubscribe();
    expect(read.signals.map(({ aborted }) => aborted)).toEqual([true]);
  });

  it("reads a host's stream", async () => {
    const values = new Subject();
    const operator = observing(fromObservable(values, { clock: { now: () => START } }));
    expect((await through(operator)).demands.demand.value).toBeUndefined();
    values.next(7);
    expect((await through(operator)).demands.demand.value).toBe(7);
    expect((await through(operator, { now: START + 3 * MINUTE })).demands.demand.missing).toMatch(/3m old/);
  });

  it('subscribes again to a stream that failed', async () => {
    const streams = [throwError(() => new Error('closed')), of({ time: START, value: 5 })];
    const operator = observing(fromObservable({ subscribe: (to) => (streams.shift() ?? NEVER).subscribe(to) }));
    expect((await through(operator)).errors[0].message).toBe('closed');
    expect((await through(operator)).demands.demand.value).toBe(5);
  });
});

describe('predict', () => {
  it('forecasts each demand but a backlog', async () => {
    const history = createHistory({ values: [5], start: START });
    const demands = { requests: demand(5, { history }), queue: demand(5, { history, kind: 'backlog' }) };
    const { forecasts } = await through(predict({ predictor: foreseeing(() => 80) }), { demands });
    expect(Object.keys(forecasts)).toEqual(['requests']);
    expect(new Set(forecasts.requests.values.flat())).toEqual(new Set([80]));
  });
});

describe('detectBursts', () => {
  async function flags(values, expected = { median: 100, upper: 120 }) {
    const flagged = [];
    let state = {};
    for (const [minute, value] of values.entries()) {
      const a = demand(value, { time: START + minute * MINUTE });
      const inputs = { state, demands: { a }, forecasts: { a: forecast([], { expected }) } };
      const frame = await through(detectBursts(), inputs);
      flagged.push(frame.bursts.a?.demand);
      state = frame.state;
    }
    return flagged;
  }

  it('follows demand that stays far above its forecast, until it is back', async () => {
    expect((await flags([...Array(10).fill(900), 950, 100])).slice(-2)).toEqual([950, undefined]);
  });

  it("ignores demand within the forecast's own spread", async () => {
    expect(await flags(Array(10).fill(900), { median: 100, upper: 1000 })).toEqual(Array(10).fill(undefined));
  });
});

describe('size', () => {
  const atLead = async (options, fields) => (await through(size(options), fields)).plan.points.at(-1);

  it.each([
    ['the target', [70, 80, 88], 10],
    ['the quantile', [70, 150, 180], 15],
  ])('orders by %s where that asks for more, and keeps more still', async (_, row, order) => {
    const need = await atLead({}, { demands: { a: demand(10) }, forecasts: { a: forecast(row) } });
    expect(need.order).toBe(order);
    expect(need.keep).toBeGreaterThan(order);
  });

  it('keeps what present demand needs, whatever the forecast', async () => {
    expect((await atLead({}, { demands: { a: demand(140) }, forecasts: { a: forecast([7, 7, 7]) } })).keep).toBe(20);
  });

  it('follows a burst', async () => {
    const fields = { demands: { a: demand(700) }, forecasts: { a: forecast([7, 7, 7]) } };
    const need = await atLead({}, { ...fields, bursts: { a: { since: START, demand: 700 } } });
    expect(need).toMatchObject({ order: 100, reason: 'burst' });
  });

  it.each([
    [21, 30],
    [21.01, 31],
  ])('rounds %d over 0.7 to %i', async (value, order) => {
    expect((await atLead({}, { demands: { a: demand(value, { capacityPerReplica: 1 }) } })).order).toBe(order);
  });
});

describe('graduate', () => {
  const decide = async (plan, capacity, limits = []) =>
    (await through(graduate({ maxReplicas: 100, minReplicas: 2 }), { plan, capacity, limits })).decision;

  it.each([
    [9, having(5), [], 9, undefined],
    [90, having(5), [], 25, 'scaleUpPerMinute'],
    [90, having(5, { desired: 40 }), [], 60, 'scaleUpPerMinute'],
    [105, having(95), [], 100, 'maxReplicas'],
    [1, having(1), [], 2, 'minReplicas'],
    [3, having(8), [], 8, 'releaseAfter'],
    [9, having(5, { max: 7 }), [], 7, 'backend-max'],
    [3, having(3, { min: 4 }), [], 4, 'backend-min'],
    [10, having(3, { step: 3 }), [], 12, 'backend-step'],
    [10, having(3, { step: 3, max: 10 }), [], 9, 'backend-max'],
    [9, having(5), [{ name: 'launch', min: 12 }], 12, 'launch'],
    [
      9,
      having(5),
      [
        { name: 'budget', max: 6 },
        { name: 'launch', min: 12 },
      ],
      6,
      'budget',
    ],
  ])('wanting %i with %j and limits %j gives %i, bound by %s', async (wanted, capacity, limits, desired, limit) => {
    expect(await decide(planOf(point(10, wanted)), capacity, limits)).toMatchObject({ wanted, desired, limit });
  });

  it('allows three times the rate in a burst', async () => {
    const decision = await decide({ ...planOf(point(10, 90)), burst: true }, having(5));
    expect(decision).toMatchObject({ desired: 65, limit: 'burstScaleUpPerMinute' });
  });

  it('starts early on a step that the rate limit would make late, and only then', async () => {
    expect((await decide(planOf(point(10, 5), point(12, 45)), having(5))).wanted).toBe(5);
    expect((await decide(planOf(point(10, 5), point(12, 55)), having(5))).wanted).toBe(15);
  });

  it('holds on a plan that makes no sense, and decides nothing without the capacity', async () => {
    expect(await decide(planOf(point(10, NaN)), having(8))).toMatchObject({ desired: 8, limit: 'missing-data' });
    expect(await decide(planOf(point(10, 9)), undefined)).toBeUndefined();
  });

  it('says why', async () => {
    const fields = { demands: { a: demand(12) }, forecasts: { a: forecast([300, 400, 450]) }, capacity: having(2) };
    const { decision } = await through(graduate({ maxReplicas: 9 }), { ...fields, plan: planOf(point(10, 43)) });
    expect(explain(decision)).toBe(
      '2 -> 9: wanted 43 (forecast), bound by maxReplicas; a 12 now, 300 (up to 400) in 10m',
    );
  });

  it.each([
    [[70, 75, 80], '2 -> 10: wanted 10 (forecast); a 12 now, 12 (up to 13) in 10m, rising to 70 (up to 75) in 15m'],
    [[13, 14, 15], 'stay at 2: wanted 2 (forecast); a 12 now, 12 (up to 13) in 10m'],
  ])('names a forecast just past the lead if, and only if, it is sized for: %j', async (later, why) => {
    const a = forecast([], { horizonsMs: [10 * MINUTE, 15 * MINUTE], values: [[12, 13, 14], later] });
    const sized = await through(size(), { demands: { a: demand(12) }, forecasts: { a }, capacity: having(2) });
    expect(explain((await through(graduate({ maxReplicas: 50 }), sized)).decision)).toBe(why);
  });
});

describe('actuate', () => {
  it.each([undefined, {}, { accepted: NaN }, { accepted: -1 }])(
    'names the fault of a write that answers %o',
    async (answer) => {
      const backend = { ...backendWith(having(1)), scaleTo: async () => answer };
      const decision = { desired: 2, requested: 1, wanted: 2, reason: 'forecast', leadMs: MINUTE, demands: {} };
      const { outcome } = await through(actuate({ backend }), { decision });
      expect(outcome.error).toMatchObject({
        code: 'invalid-response',
        message: expect.stringContaining('{ accepted }'),
      });
    },
  );

  it.each([
    ['active', 5, 'scaled', [5], 0],
    ['active', 3, 'unchanged', [], 0],
    ['active', undefined, 'held', [], 0],
    ['shadow', 5, 'shadow', [], 0],
    ['off', 5, 'released', [], 1],
    ['off', undefined, 'released', [], 1],
  ])('in mode %s, with %s decided, is %s', async (mode, desired, status, writes, releases) => {
    const backend = backendWith(having(3));
    const decision = desired && { desired, requested: 3, demands: {} };
    const { outcome } = await through(actuate({ backend }), { decision, runtime: { mode: () => mode } });
    expect(outcome.status).toBe(status);
    expect(backend.scaleTo.mock.calls.map(([count]) => count)).toEqual(writes);
    expect(backend.release).toHaveBeenCalledTimes(releases);
  });
});

describe('stage', () => {
  it('keeps its state in the frame, and none in itself', async () => {
    const counter = stage('seen', [], (seen, frame) => (seen.push(frame.now), { state: seen, frame }));
    await through(counter);
    const { state } = await through(counter, { now: 1 });
    expect((await through(counter, { now: 2, state })).state).toEqual({ seen: [1, 2] });
  });

  it('can raise a plan for a time ahead', () => {
    const { points } = atLeast(planOf(point(0, 3), point(10, 3)), (aheadMs) => (aheadMs > 0 ? 8 : 1), 'launch');
    expect(points).toEqual([point(0, 3), { ...point(10, 8), reason: 'launch' }]);
  });
});
