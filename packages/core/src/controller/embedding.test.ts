import { describe, expect, it, vi } from 'vitest';
import { lastValue, stage } from '../index.js';
import { memoryStore, MINUTE, START } from '../rig.fixture.js';
import { decodeSnapshot } from '../snapshot/snapshot.js';
import { control, workload } from './controller.fixture.js';

const stages = [stage('count', 0, (count, frame) => ({ state: count + 1, frame }))];
const untilAborted = ({ signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve));

describe.each([
  ['a store', memoryStore],
  ['no store', () => undefined],
])('with %s, a loop that updates restart', (_, makeStore) => {
  it.each(['ticked', 'running'])('keeps its state and history when it is %s', async (how) => {
    const [a, budgets] = [workload('a', 5, { stages, budget: 'team' }), [{ name: 'team', gpus: 99 }]];
    const { controller, clock, rounds, start } = control([a], { budgets, store: makeStore() });
    const stop = how === 'running' ? start() : undefined;
    await (stop ? clock.advance(4.5 * MINUTE) : rounds(5));
    const frames = [];
    controller.frames$.subscribe(({ loop, frame }) => loop.name === 'a' && frames.push(frame));

    void controller.update({ workloads: [{ ...a, maxReplicas: 9 }], budgets });
    void controller.update({ workloads: [a, workload('b', 5, { budget: 'team' })], budgets });
    await (stop ? clock.advance(10_000) : controller.tick());
    await stop?.();
    const [{ state, demands, resumed }] = frames;
    expect([state.count, demands.demand.history.at(START / MINUTE + 3), resumed]).toEqual([6, 5, true]);
  });
});

describe('with no store', () => {
  it('a pool keeps its state too', async () => {
    const packer = { survey: () => ({ nodesFor: () => 1 }) };
    const pool = { name: 'l4', backend: workload('l4', 1).backend, packer, maxNodes: 9, stages };
    const { controller, rounds } = control([], { pools: [pool] });
    await rounds(3);
    await controller.update({ workloads: [], pools: [{ ...pool, maxNodes: 5 }] });
    expect((await controller.tick()).l4.state.count).toBe(4);
  });

  it('a workload that is removed is forgotten', async () => {
    const a = workload('a', 5, { stages });
    const { controller, rounds } = control([a]);
    await rounds(3);
    await controller.update({ workloads: [] });
    await controller.update({ workloads: [a] });
    expect((await controller.tick()).a.state.count).toBe(1);
  });

  it('a model that cannot be saved is reported, and scaling goes on', async () => {
    const create = (spec) => ({ ...lastValue().create(spec), learn: () => [], save: () => JSON.parse('{') });
    const a = workload('a', 5, { predictor: { name: 'odd', create } });
    const { controller, rounds, said } = control([a]);
    await rounds(1);
    await controller.update({ workloads: [{ ...a, maxReplicas: 3 }] });
    expect([await rounds(1), said('restore-failed').length]).toEqual([[[3]], 1]);
  });
});

it('save writes every loop of a controller that its host ticks', async () => {
  const store = memoryStore();
  const workloads = [...'abcdef'].map((name) => workload(name, 5, { stages }));
  const { controller, rounds } = control(workloads, { store });
  await rounds(9);
  await controller.save();
  expect([...store.files.values()].map((bytes) => decodeSnapshot(bytes).state.count)).toEqual([9, 9, 9, 9, 9, 9]);
});

describe("an election of one's own", () => {
  it('needs only owns, which covers workloads that are added later', async () => {
    let isLeader = false;
    const [a, b] = [workload('a', 5), workload('b', 5)];
    const { controller, clock, start } = control([a], { owns: () => isLeader });
    const stop = start();
    await controller.update({ workloads: [a, b] });
    const standing = () => controller.status().map(({ owned }, i) => [owned, [a, b][i].fleet.requested]);
    await clock.advance(2 * MINUTE);
    expect(standing().flat()).toEqual([false, 1, false, 1]);
    isLeader = true;
    await clock.advance(2 * MINUTE);
    expect(standing().flat()).toEqual([true, 5, true, 5]);
    await stop();
  });

  it.each([() => JSON.parse('{'), () => {}, async () => true])('that answers badly owns nothing', async (owns) => {
    for (const options of [{ owns }, { ownership: { owns, run: untilAborted } }]) {
      const { controller, rounds, said } = control([workload('a', 5)], options);
      expect([await rounds(1), controller.status()[0].owned]).toEqual([[[1]], false]);
      expect(said('ownership-failed')).toMatchObject([{ workload: 'a' }]);
    }
  });

  it('as an Ownership, hears of updates, and owns only what it has started', async () => {
    const ownership = { owns: () => true, run: vi.fn(untilAborted), onUpdate: vi.fn() };
    const added = workload('a', 5);
    const { controller, clock, start, said } = control([], { ownership });
    const stop = start();
    const [host] = ownership.run.mock.calls[0];
    ownership.onUpdate.mockImplementationOnce(() => JSON.parse('{'));
    await controller.update({ workloads: [added] });
    expect([controller.status()[0].owned, said('ownership-failed').length]).toEqual([false, 1]);

    ownership.onUpdate.mockImplementation(() => host.groups().forEach(host.start));
    await controller.update({ workloads: [added] });
    await clock.advance(MINUTE);
    expect([controller.status()[0].owned, added.fleet.requested]).toEqual([true, 5]);
    await stop();
  });

  it.each([
    [{ leader: true }, 'Valid options: workloads, pools, budgets, clock, store, owns, ownership'],
    [{ owns: true }, 'owns must be a function'],
    [{ owns: () => true, ownership: { owns: () => true, run: untilAborted } }, 'owns cannot be used with ownership'],
  ])('is checked: %j', (options, message) => {
    expect(() => control([], options)).toThrow(message);
  });
});

describe('a mode that was set for all', () => {
  it.each([
    [['paused'], undefined, 'paused'],
    [['off'], 'active', 'off'],
    [['paused', 'active'], undefined, 'active'],
    [['active'], 'shadow', 'shadow'],
    [['off'], 'shadow', 'shadow'],
  ])('%j makes a newcomer in mode %s %s', async (modes, mode, expected) => {
    const { controller } = control([]);
    for (const one of modes) controller.setMode(one);
    await controller.update({ workloads: [workload('a', 5, { mode })] });
    expect(controller.status()[0].mode).toBe(expected);
  });

  it('is checked, even with no loop to set', () => {
    expect(() => control([]).controller.setMode('pause')).toThrow('mode must be one of');
  });
});
