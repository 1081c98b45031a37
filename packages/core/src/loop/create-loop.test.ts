import { filter, map, mergeMap, NEVER, pairwise } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { stage } from '../index.js';
import { fakeSource, foreseeing, hanging, MINUTE, repeat, rig, START } from '../rig.fixture.js';

function start({ loop }) {
  const controller = new AbortController();
  const running = loop.run({ signal: controller.signal });
  return () => (controller.abort(), running);
}
const seconds = ({ frames }) => frames.map(({ now }) => (now - START) / 1000);
const slowSource =
  (clock, ms) =>
  ({ now }) =>
    new Promise((resolve) => clock.after(ms, () => resolve({ time: now, value: 50 })));

describe('time', () => {
  it('starts nothing until run, then ticks at once and on each minute until stopped', async () => {
    const world = rig({ start: START + 10_000 });
    await world.clock.advance(MINUTE);
    const stop = start(world);
    await world.clock.advance(2 * MINUTE);
    await stop();
    await world.clock.advance(5 * MINUTE);
    expect(seconds(world)).toEqual([70, 120, 180]);
  });

  it('skips the ticks that pass during a slow one', async () => {
    const world = rig({ timeout: '5m' });
    world.source.read = slowSource(world.clock, 150_000);
    const stop = start(world);
    await world.clock.advance(9 * MINUTE - 1);
    expect(seconds(world)).toEqual([0, 180, 360]);
    await stop();
  });

  it('lets callers who arrive during a tick share the next', async () => {
    const world = rig();
    world.source.read = slowSource(world.clock, 5000);
    const ticks = [world.loop.tick(), world.loop.tick(), world.loop.tick()];
    await world.clock.advance(MINUTE);
    expect((await Promise.all(ticks)).map(({ now }) => now - START)).toEqual([0, 5000, 5000]);
    expect(world.frames).toHaveLength(2);
  });

  it.each([-3600, 3600])('goes on ticking after the clock jumps by %i s', async (jump) => {
    const world = rig();
    const stop = start(world);
    await world.clock.advance(1000);
    world.clock.set(world.clock.now() + jump * 1000);
    await world.clock.advance(2 * MINUTE);
    await stop();
    expect(seconds(world)).toEqual([0, jump + 60, jump + 120]);
  });

  it.each([-600, 600])('does not count a jump of %i minutes towards a release', async (jump) => {
    const { ticks, clock } = rig({ replicas: 9 });
    await ticks(1);
    clock.set(clock.now() + jump * MINUTE);
    const counts = await ticks(6);
    expect(counts.slice(0, 4)).toEqual(repeat(9, 4));
    expect(counts.at(-1)).toBe(1);
  });
});

describe.each([
  ['source', 'read', 'source-failed'],
  ['backend', 'observe', 'backend-failed'],
  ['backend', 'scaleTo', 'write-failed'],
])('%s.%s', (plugin, method, code) => {
  it('is timed out and aborted when it hangs, and the loop goes on', async () => {
    const world = rig({ value: 50 });
    const [sound, hung] = [world[plugin][method], hanging()];
    world[plugin][method] = hung;
    const stop = start(world);
    await world.clock.advance(29_999);
    expect(hung.signals[0].aborted).toBe(false);
    world[plugin][method] = sound;
    await world.clock.advance(1);
    expect(hung.signals[0].aborted).toBe(true);
    expect(world.said(code)).toMatchObject([{ data: { error: 'timeout' } }]);
    await world.clock.advance(30_000);
    await stop();
    expect(world.fleet.requested).toBe(5);
  });

  it.each([new Error('boom'), 'boom', undefined, null])('may throw %s', async (thrown) => {
    const world = rig({ value: 50 });
    vi.spyOn(world[plugin], method).mockImplementationOnce(() => {
      throw thrown;
    });
    expect(await world.ticks(2)).toEqual([1, 5]);
    expect(world.said(code)).toMatchObject([{ level: 'error', data: { error: 'unexpected' } }]);
  });

  it('is aborted by a stop, which writes nothing and raises no alarm', async () => {
    const world = rig({ value: 50 });
    const hung = (world[plugin][method] = hanging());
    world.backend.release = vi.fn();
    const stop = start(world);
    await world.clock.advance(1000);
    await stop();
    await world.clock.advance(MINUTE);
    expect(hung.signals[0].aborted).toBe(true);
    expect(world.events).toEqual([]);
    expect(world.fleet.requested).toBe(1);
    expect(world.backend.release).not.toHaveBeenCalled();
  });
});

it('does not blame the predictor for a stop during learning', async () => {
  const world = rig({ predictor: foreseeing(() => 50, { learn: () => [undefined] }) });
  const { pause } = world.clock;
  world.clock.pause = () => new Promise(() => {});
  const stop = start(world);
  await world.clock.advance(1000);
  await stop();
  await world.clock.advance(1000);
  expect(world.events).toEqual([]);
  world.clock.pause = pause;
  expect(await world.ticks(1)).toEqual([5]);
});

describe("a user's stage", () => {
  const counter = stage('count', 0, (count, frame) => ({ state: count + 1, frame }));
  const isFirst = ({ now }) => now === START;

  it.each([
    ['throws', map((frame) => (isFirst(frame) ? frame.no.such : frame)), 'tick-failed'],
    ['drops the frame', filter((frame) => !isFirst(frame)), 'frame-dropped'],
    ['hangs', mergeMap((frame) => (isFirst(frame) ? NEVER : [frame])), 'tick-failed'],
  ])('that %s holds capacity and state for that tick alone', async (_, faulty, code) => {
    const { loop, clock, fleet, said } = rig({ value: 50, stages: [counter, faulty] });
    await Promise.all([loop.tick(), clock.advance(10 * MINUTE)]);
    expect([fleet.requested, said(code).length]).toEqual([1, 1]);
    expect((await loop.tick()).state.count).toBe(1);
    expect(fleet.requested).toBe(5);
  });

  it('cannot span ticks, and the warning names frames$', async () => {
    const { ticks, said } = rig({ value: 50, stages: [pairwise()] });
    expect(await ticks(2)).toEqual([1, 1]);
    expect(said('frame-dropped')[1].message).toContain('frames$');
  });
});

describe('modes', () => {
  it('switch while running, each with a tick at once', async () => {
    const world = rig({ value: 50, mode: 'shadow' });
    world.backend.release = vi.fn();
    const stop = start(world);
    await world.clock.advance(1000);
    expect([world.last().decision.desired, world.fleet.requested]).toEqual([5, 1]);
    for (const mode of ['active', 'off']) {
      world.loop.setMode(mode);
      await world.clock.advance(MINUTE);
    }
    await stop();
    expect(world.frames.map(({ outcome }) => outcome.status)).toEqual([
      'shadow',
      'scaled',
      'unchanged',
      'released',
      'released',
    ]);
    expect(world.backend.release).toHaveBeenCalledTimes(2);
    expect(world.said('mode-changed').map(({ data }) => data.mode)).toEqual(['active', 'off']);
  });

  it('are obeyed by the tick under way', async () => {
    const world = rig({ demand: fakeSource(() => (world.loop.setMode('shadow'), 50)) });
    expect(await world.ticks(1)).toEqual([1]);
  });

  it('are checked', () => {
    expect(() => rig().loop.setMode('on')).toThrow('mode must be one of active, shadow, paused, off, not "on"');
  });
});
