import { concatMap, of, pipe } from 'rxjs';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { MINUTE, START } from '../rig.fixture.js';
import { replaySizing, simulate } from './index.js';

/** What `size` does besides, at every fiftieth step. */
const rarely = vi.hoisted(() => ({ answer: undefined }));

vi.mock('../stages/size.js', async (original) => {
  const real = await original();
  const isRare = ({ now }) => rarely.answer && ((now - START) / MINUTE) % 50 === 7;
  const besides = () => concatMap((frame) => (isRare(frame) ? rarely.answer(frame) : of(frame)));
  return { ...real, size: (options) => pipe(real.size(options), besides()) };
});

describe('a replay without stages', () => {
  const values = Array.from({ length: 300 }, (_, t) => 100 + 60 * Math.sin(t / 20));
  let simulation;
  beforeEach(async () => {
    rarely.answer = undefined;
    simulation = await simulate({ trace: { start: START, stepMs: MINUTE, values }, capacityPerReplica: 5 });
  });

  it('waits where sizing takes its time', async () => {
    rarely.answer = vi.fn((frame) => new Promise((resolve) => setImmediate(resolve, frame)));
    const times = [];
    expect(await replaySizing(simulation, {}, ({ now }) => times.push(now))).toEqual(simulation.prescale.desired);
    expect(times).toEqual(values.map((_, step) => START + step * MINUTE));
    expect(rarely.answer).toHaveBeenCalledTimes(6);
  });

  it('fails where sizing does, at once or later', async () => {
    rarely.answer = () => {
      throw new Error('at once');
    };
    await expect(replaySizing(simulation, {})).rejects.toThrow('at once');
    rarely.answer = () => Promise.reject(new Error('later'));
    await expect(replaySizing(simulation, {})).rejects.toThrow('later');
  });
});
