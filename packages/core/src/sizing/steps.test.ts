import { describe, expect, it } from 'vitest';
import { rig } from '../rig.fixture.js';

const regional = (requested, more) => ({
  observe: async () => ({ requested, desired: requested, ready: requested, starting: 0, step: 3, ...more }),
  scaleTo: async (count) => ({ accepted: count }),
});

describe('a backend that moves in steps', () => {
  it('stays at a minimum of its own that is out of step', async () => {
    const { loop } = rig({ backend: regional(1, { min: 1 }), value: 0, minReplicas: 0 });
    expect((await loop.tick()).decision.desired).toBe(1);
  });

  it('is reported once if the maximum is less than a step', async () => {
    const { ticks, said } = rig({ backend: regional(0), maxReplicas: 2 });
    await ticks(3);
    expect(said('max-below-step')).toMatchObject([{ data: { max: 2, step: 3 } }]);
  });
});
