import { map, pipe } from 'rxjs';
import { describe, expect, it } from 'vitest';
import { actuate, asyncStage, createLoop, graduate, observe, predict, size, stage } from '../index.js';
import { fakeSource, foreseeing, hanging, MINUTE, rig, START } from '../rig.fixture.js';
import { fakeBackend } from '../testing/index.js';

const counter = (key) => stage(key, 0, (count, frame) => ({ state: count + 1, frame }));
const backend = fakeBackend();
const read = observe({ demand: fakeSource(10), capacityPerReplica: 10, backend });
const limit = { maxReplicas: 9 };

describe('a pipeline', () => {
  it.each([
    ['beside each other', [counter('a'), counter('a')]],
    [
      'inside a pipe',
      [
        pipe(
          counter('a'),
          map((frame) => frame),
        ),
        pipe(counter('b'), counter('a')),
      ],
    ],
    ['of which one waits', [counter('a'), asyncStage('a', 0, async (state, frame) => ({ state, frame }))]],
  ])('is refused with two stages of one key, %s', (_, stages) => {
    expect(() => rig({ stages })).toThrow('Two stages have the key "a"');
  });

  it('may repeat the key of a stage that keeps nothing, and fails if that keeps something', async () => {
    const keeping = (state) => stage('a', null, (_, frame) => ({ state, frame }));
    expect(await rig({ value: 50, stages: [keeping(null), keeping(null)] }).ticks(1)).toEqual([5]);
    const { ticks, said } = rig({ value: 50, stages: [keeping(null), keeping(1)] });
    expect(await ticks(1)).toEqual([1]);
    expect(said('tick-failed')[0].message).toContain('Two stages have the key "a"');
  });

  it('is refused with two leads', () => {
    const pipeline = [read, predict({ lead: '5m' }), size({ lead: '2h' }), graduate(limit)];
    expect(() => createLoop({ pipeline })).toThrow('predict has a lead of 5m, and size has a lead of 2h');
  });

  it('is refused with a goal that size lacks', () => {
    const pipeline = [read, size(), graduate({ ...limit, goal: '1%' })];
    expect(() => createLoop({ pipeline })).toThrow('graduate has a goal, but it is size that meets one');
  });

  it('gives the lead of one stage to those that have none', async () => {
    const { forecasts, plan } = await createLoop({ pipeline: [read, predict(), size({ lead: '2h' })] }).tick();
    expect(plan.leadMs).toBe(120 * MINUTE);
    expect(forecasts.demand.horizonsMs).toContain(120 * MINUTE);
  });

  it.each([
    [[read, graduate(limit), size(), actuate({ backend })], 'graduate must come after size'],
    [[pipe(read, size(), predict(), graduate(limit))], 'size must come after predict'],
    [[read, size(), actuate({ backend }), graduate(limit)], 'actuate must come after graduate'],
    [[size(), read], 'size must come after observe'],
  ])('is refused in the wrong order: %#', (pipeline, message) => {
    expect(() => createLoop({ pipeline })).toThrow(`${message}. The order is observe, learnCapacity, learnLead`);
  });
});

describe('a label', () => {
  const at = (minutes) => new Date(START + minutes * MINUTE).toISOString();

  it('orders nothing for an event that is over before a replica could serve', async () => {
    const events = [{ name: 'drop', start: at(2), end: at(7), multiplier: 4.5 }];
    expect(await rig({ events, value: 40, replicas: 4, lead: '30m' }).ticks(2)).toEqual([4, 4]);
  });

  it.each(['forecast', 'mine'])('of %s changes no count', async (reason) => {
    const demand = (time) => 50 + 40 * Math.sin((time - START) / (3 * MINUTE));
    const relabel = map((frame) => ({
      ...frame,
      plan: { ...frame.plan, points: frame.plan.points.map((point) => ({ ...point, reason })) },
    }));
    const options = { value: demand, predictor: foreseeing(demand), releaseAfter: '0s' };
    expect(await rig({ ...options, stages: [relabel] }).ticks(40)).toEqual(await rig(options).ticks(40));
  });
});

describe('a stage that waits', () => {
  const waiting = (call) =>
    asyncStage('price', 0, async (state, frame, context) => ({ state, frame: await call(context) }));

  it('keeps its state, and limits the count', async () => {
    const cap = asyncStage('price', 2, async (max, frame) => ({
      state: max + 1,
      frame: { ...frame, limits: [{ name: 'price', max }] },
    }));
    expect(await rig({ value: 90, stages: [cap] }).ticks(3)).toEqual([2, 3, 4]);
  });

  it('is aborted after the timeout, and the count is held', async () => {
    const call = hanging();
    const { loop, clock, fleet } = rig({ value: 90, stages: [waiting(call)], timeout: '5s' });
    const tick = loop.tick();
    await clock.advance('5s');
    expect((await tick).errors).toMatchObject([{ code: 'timeout' }]);
    expect([call.signals[0].aborted, fleet.requested]).toEqual([true, 1]);
  });

  it('is aborted by a stop', async () => {
    const [call, stop] = [hanging(), new AbortController()];
    const { loop, clock } = rig({ stages: [waiting(call)] });
    const running = loop.run({ signal: stop.signal });
    await clock.advance('1s');
    expect(call.signals[0].aborted).toBe(false);
    stop.abort();
    await running;
    expect(call.signals[0].aborted).toBe(true);
  });

  it('finds its signal aborted once another copy owns the workload', async () => {
    let isOwner = true;
    const seen = [];
    const call = async (context) => {
      seen.push(context.signal.aborted);
      isOwner = false;
      seen.push(context.signal.aborted);
      context.signal.throwIfAborted();
    };
    const { outcome } = await rig({ stages: [waiting(call)], owns: () => isOwner }).loop.tick();
    expect([seen, outcome]).toEqual([[false, true], { status: 'not-owned' }]);
  });
});
