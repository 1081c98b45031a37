import { describe, expect, it } from 'vitest';
import { spill } from '../spill/spill.js';
import { fakeBackend } from '../testing/index.js';
import { control, workload } from './controller.fixture.js';

const tier = (name, price, replicas = 0, terms = {}) => ({ name, price, backend: fakeBackend({ replicas }), ...terms });

describe('a move between tiers, in a budget', () => {
  /** `moving` has 12 dear replicas, and `other` 2. */
  function start(gpus) {
    const tiers = [tier('cheap', 1), tier('dear', 3, 12)];
    const moving = workload('moving', 12, { budget: 'team', backend: spill({ tiers }) });
    const other = workload('other', 2, { budget: 'team', replicas: 2 });
    const { rounds, clock, said } = control([moving, other], { budgets: [{ name: 'team', gpus }] });
    /** Gives the last counts, and the most that there were together. */
    async function play(minutes) {
      let [counts, most] = [[], 0];
      for (let minute = 0; minute < minutes; minute++) {
        await rounds(1);
        counts = [...tiers.map(({ backend }) => backend.capacityAt(clock.now()).requested), other.fleet.requested];
        most = Math.max(most, counts[0] + counts[1] + counts[2]);
      }
      expect(said('budget-exceeded')).toEqual([]);
      return [counts, most];
    }
    return { play, demand: other.demand };
  }

  it.each([
    [14, [0, 12, 2], 14],
    [16, [12, 0, 2], 16],
    [40, [12, 0, 2], 17],
  ])('takes only the GPUs that are left of %d', async (gpus, counts, most) => {
    expect(await start(gpus).play(90)).toEqual([counts, most]);
  });

  it('is called off for a workload that wants its GPUs', async () => {
    const { play, demand } = start(17);
    expect(await play(7)).toEqual([[3, 12, 2], 17]);
    demand.value = 5;
    expect(await play(3)).toEqual([[0, 12, 5], 17]);
  });
});

describe('a pool', () => {
  const pool = (backend) => ({ name: 'l4', backend, packer: { survey() {} }, maxNodes: 9 });

  it('refuses tiers of nodes that count for more than one', () => {
    const pools = [pool(spill({ tiers: [tier('small', 1), tier('large', 2, 0, { serves: 2 })] }))];
    expect(() => control([], { pools })).toThrow('cannot have serves or servers, as its tier large does');
  });

  it('refuses a workload that has tiers of its own', () => {
    const backend = { ...spill({ tiers: [tier('a', 1), tier('b', 2)] }), replicaShape() {} };
    const workloads = [workload('llama', 1, { pool: 'l4', backend })];
    expect(() => control(workloads, { pools: [pool(fakeBackend())] })).toThrow("Give the tiers to the pool's backend");
  });
});
