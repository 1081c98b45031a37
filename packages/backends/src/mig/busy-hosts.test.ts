import { MINUTE_MS } from '@prescale/core';
import { backendContract } from '@prescale/core/testing';
import { describe, expect, it } from 'vitest';
import { contextAt } from '../shared/context.fixture.js';
import { systemHooks } from '../shared/system-hooks.fixture.js';
import { startCompute } from './compute.fixture.js';
import { mig } from './index.js';

const autoscaler = { minNumReplicas: 3, maxNumReplicas: 12, mode: 'ON' };

async function setUp(world = {}) {
  const fake = await startCompute(world);
  const busy = [];
  const context = contextAt(Date.UTC(2026, 0, 5));
  // A new backend for each call, as what prescale has changed must be known after a restart.
  const restart = () => mig({ ...fake.options, busyHosts: { busyHosts: async () => busy } });
  async function repeat(ticks, tick) {
    const backend = restart();
    for (let i = 0; i < ticks; i++) {
      await tick(backend);
      fake.step();
      context.now += MINUTE_MS;
    }
  }
  const pursue = (count, ticks = 6) =>
    repeat(ticks, async (backend) => {
      const { requested, unsettled } = await backend.observe(context);
      if (requested !== count || unsettled) await backend.scaleTo(count, context);
    });
  const release = (ticks = 6) => repeat(ticks, (backend) => backend.release(context));
  const codes = () => context.notices.map(({ code }) => code);
  return { ...fake, busy, context, restart, repeat, pursue, release, codes };
}

describe('a regional group with an autoscaler and busy hosts keeps the contract of a backend', () => {
  const start = () => setUp({ regional: true, autoscaler }).then((all) => ({ ...all, backend: all.restart() }));
  for (const { name, run } of backendContract(start, systemHooks(['permission-denied']))) it(name, run);
});

describe.each([false, true])('under an autoscaler (regional: %s)', (regional) => {
  it('only idle instances go when the floor falls', async () => {
    const { pursue, busy, names, state } = await setUp({ regional, autoscaler });
    await pursue(8);
    busy.push('gpu-01', 'gpu-04', 'gpu-08');
    await pursue(4);
    expect(names()).toHaveLength(4);
    expect(names()).toEqual(expect.arrayContaining(busy));
    expect(state.takenAtRandom).toEqual([]);
  });

  it('what it adds above the floor stays while it asks for it, and then goes once it is idle', async () => {
    const { pursue, busy, names, state, codes } = await setUp({ regional, autoscaler });
    state.load = 6;
    await pursue(3);
    busy.push(...names());
    expect(busy).toHaveLength(6);
    state.load = 0;
    await pursue(3);
    expect([names(), codes()]).toEqual([busy, ['mig-waiting-for-idle']]);
    busy.splice(0, 3);
    await pursue(3);
    expect(names()).toEqual(busy);
  });

  it('a release gives up the idle instances, and then restores every setting', async () => {
    const { pursue, release, busy, names, state, writes } = await setUp({ regional, autoscaler });
    await pursue(9);
    busy.push(...names().slice(0, 5));
    await release();
    expect([names(), state.autoscaler.autoscalingPolicy.mode]).toEqual([busy, 'ONLY_SCALE_OUT']);
    busy.splice(3);
    await release();
    expect(names()).toEqual(busy);
    expect(state.autoscaler).toEqual({ name: 'auto', description: 'Ours', autoscalingPolicy: autoscaler });
    expect([state.description, state.updatePolicy.instanceRedistributionType ?? 'PROACTIVE']).toEqual([
      'Workers',
      'PROACTIVE',
    ]);
    const before = writes();
    await release();
    expect([writes(), state.takenAtRandom]).toEqual([before, []]);
  });
});

describe("the autoscaler's mode", () => {
  it('is restored over a busy fleet once the recommendation no longer holds the old floor', async () => {
    const { pursue, release, busy, names, state } = await setUp({ autoscaler });
    state.load = 6;
    await pursue(6);
    busy.push(...names());
    await release(8);
    expect(state.autoscaler.autoscalingPolicy.mode).toBe('ONLY_SCALE_OUT');
    await release(12);
    expect(state.autoscaler.autoscalingPolicy).toEqual(autoscaler);
  });

  it.each(['OFF', 'ONLY_SCALE_OUT'])("stays %s where that is the user's choice", async (mode) => {
    const { pursue, release, state, machines } = await setUp({ autoscaler: { ...autoscaler, mode } });
    await pursue(6);
    await release();
    expect(state.autoscaler).toMatchObject({ description: 'Ours', autoscalingPolicy: { minNumReplicas: 3, mode } });
    expect(machines()).toBe(6);
  });

  it('is left alone without busyHosts', async () => {
    const { options, context, step, state } = await setUp({ autoscaler });
    await mig(options).scaleTo(6, context);
    step();
    expect(state.autoscaler.autoscalingPolicy.mode).toBe('ON');
  });

  it('protects busy hosts in the release of a floor whose note says nothing of it', async () => {
    const { release, busy, names, state } = await setUp({ size: 8, autoscaler: { ...autoscaler, minNumReplicas: 8 } });
    state.autoscaler.description = 'Ours [prescale: original minimum 3, floor 8]';
    busy.push(...names().slice(0, 3));
    await release();
    expect(names()).toEqual(busy);
    expect(state.autoscaler).toEqual({ name: 'auto', description: 'Ours', autoscalingPolicy: autoscaler });
  });
});

describe('a regional group', () => {
  // The fake puts these three in one zone.
  const IN_ONE_ZONE = ['gpu-01', 'gpu-04', 'gpu-07'];

  it('keeps busy instances that are all in one zone, and redistributes again only once that deletes nothing', async () => {
    const { pursue, release, busy, names, state, codes, options, context, settle } = await setUp({
      regional: true,
      size: 9,
    });
    busy.push(...IN_ONE_ZONE);
    await pursue(3);
    await release();
    expect([names(), codes().at(-1)]).toEqual([IN_ONE_ZONE, 'mig-zones-uneven']);
    await mig(options).scaleTo(7, context);
    settle();
    await release();
    expect(state).toMatchObject({
      description: 'Workers',
      updatePolicy: { instanceRedistributionType: 'PROACTIVE' },
      takenAtRandom: [],
    });
  });

  it('deletes nothing beside busy instances while redistribution cannot be stopped, and still grows', async () => {
    const { pursue, busy, machines, state, codes } = await setUp({ regional: true, size: 9 });
    busy.push(...IN_ONE_ZONE);
    state.operationError = 'PERMISSIONS_ERROR';
    await pursue(3, 3);
    expect(machines()).toBe(9);
    expect(codes()).toContain('mig-busy-hosts-at-risk');
    state.operationError = 'PERMISSIONS_ERROR';
    await pursue(10, 1);
    expect(machines()).toBe(10);
  });
});

describe.each([
  ['rollingRestart', {}],
  ['rollingUpdate', { template: 'global/instanceTemplates/v2' }],
])('%s', (method, options) => {
  it.each(['isRolledOut', 'a loop'])(
    'waits for a task that begins after its start, carried on by %s',
    async (driver) => {
      const { restart, repeat, pursue, busy, context, state, step } = await setUp({ size: 4 });
      const outOfService = [];
      const ask = async (backend) => {
        await backend.isRolledOut(context);
        outOfService.push(state.instances.filter(({ currentAction }) => currentAction !== 'NONE').length);
      };
      const carryOn = () => (driver === 'a loop' ? pursue(4, 10) : repeat(10, ask));
      await restart()[method](options, context);
      busy.push('gpu-02');
      step();
      await carryOn();
      const outdated = state.instances.filter(({ version }) => version !== state.versions[0]);
      expect(outdated.map(({ name }) => name)).toEqual(busy);
      expect(await restart().isRolledOut(context)).toBe(false);
      busy.pop();
      await carryOn();
      expect([await restart().isRolledOut(context), state.restarts]).toEqual([true, 4]);
      expect(outOfService.filter((count) => count > 1)).toEqual([]);
    },
  );
});
