import { readFileSync } from 'node:fs';
import { MINUTE_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { contextAt } from '../shared/context.fixture.js';
import { KEDA_VERSIONS, modelKeda } from './keda-model.fixture.js';
import { OURS, start } from './rig.fixture.js';

const [CPU, QUEUE, PUSH] = [{ type: 'cpu' }, { type: 'prometheus' }, { ...OURS, type: 'external-push' }];
const HOLDS = { failureThreshold: 3, replicas: 1, behavior: 'currentReplicasIfHigher' };
const TO_ZERO = { ...HOLDS, replicas: 0 };
const TO_ONE = { failureThreshold: 3, replicas: 1 };
const VIEWS = { 'the ScaledObject': {}, 'the target': { kind: 'Deployment', name: 'model' }, nothing: null };
/** What the other triggers need in each minute: a load, a smaller one, and none. */
const NEEDS = [...Array(8).fill(8), ...Array(6).fill(3), ...Array(8).fill(0)];
const STEADY = Array(8).fill(8);

/** Eight loaded replicas, scaled by the model of KEDA, which asks the real server. */
async function startUnderKeda(version, spec, options = {}) {
  const rig = await start({ replicas: 8, spec, ...options });
  const { world, controller, client } = rig;
  world.demand = 80;
  const step = modelKeda(version, spec, world, client);
  async function play(needs, { isTicking = true } = {}) {
    const counts = [];
    for (world.need of needs) {
      world.now += MINUTE_MS;
      if (isTicking) await controller.tick();
      counts.push(await step());
    }
    return counts;
  }
  return { ...rig, play };
}

async function withoutPrescale(version, triggers, needs) {
  const [world, counts] = [{ replicas: 8 }, []];
  const step = modelKeda(version, { triggers }, world);
  for (world.need of needs) counts.push(await step());
  return counts;
}

describe.each(KEDA_VERSIONS)('under KEDA %s', (version) => {
  it.each([
    ['shadow', 'the ScaledObject', [CPU]],
    ['off', 'the target', [CPU, { type: 'memory' }]],
    ['off', 'the ScaledObject', [CPU, QUEUE]],
    ['shadow', 'the target', [QUEUE]],
  ])('%s, naming %s, scales as %j would alone', async (mode, view, others) => {
    const spec = { triggers: [...others, PUSH], fallback: TO_ZERO };
    const { play } = await startUnderKeda(version, spec, { mode, named: VIEWS[view] });
    expect(await play(NEEDS)).toEqual(await withoutPrescale(version, others, NEEDS));
  });

  it.each([
    ['shadow', 'the ScaledObject', [OURS], undefined],
    ['off', 'the ScaledObject', [PUSH], TO_ZERO],
    ['shadow', 'the target', [OURS], TO_ONE],
    ['off', 'nothing', [OURS], TO_ONE],
    ['shadow', 'nothing', [CPU, PUSH], TO_ZERO],
    ['paused', 'nothing', [CPU, OURS], TO_ZERO],
    ['active', 'nothing', [OURS], TO_ZERO],
    ['active', 'nothing', [OURS], TO_ONE],
  ])(
    'a start in %s, naming %s, keeps the replicas of %j with the fallback %j',
    async (mode, view, triggers, fallback) => {
      const options = { mode, named: VIEWS[view], releaseAfter: '10m' };
      const { play } = await startUnderKeda(version, { triggers, fallback }, options);
      expect(await play(STEADY)).toEqual(STEADY);
    },
  );

  it.each([TO_ZERO, TO_ONE])(
    'the fallback %j takes nothing before the first tick or without demand',
    async (fallback) => {
      const { play, world } = await startUnderKeda(version, { triggers: [OURS], fallback });
      expect(await play(STEADY, { isTicking: false })).toEqual(STEADY);
      world.demand = undefined;
      expect(await play(STEADY)).toEqual(STEADY);
    },
  );

  it.each([[[OURS]], [[CPU, OURS]]])(
    'a pause at zero keeps what is then started by hand, with %j',
    async (triggers) => {
      const options = { replicas: 0, mode: 'paused', minReplicas: 0 };
      const { play, world } = await startUnderKeda(version, { triggers }, options);
      expect(await play([0])).toEqual([0]);
      world.replicas = 8;
      expect(await play(STEADY)).toEqual(STEADY);
    },
  );

  it('a return in shadow does not cut short the cooldown of another trigger', async () => {
    const { play, world, controller } = await startUnderKeda(version, { triggers: [QUEUE, OURS] });
    world.demand = undefined;
    await play(STEADY);
    controller.setMode('shadow');
    const counts = await play(Array(8).fill(0));
    expect([counts[3], counts[7]]).toEqual([8, 0]);
  });

  it.each([
    [{}, 8],
    [{ fallback: HOLDS }, 8],
    [{ fallback: TO_ZERO, minReplicaCount: 1 }, 8],
    [{ fallback: TO_ZERO }, 0],
  ])('check passes %j only if an outage causes no fall', async (more, left) => {
    const { play, server, backend } = await startUnderKeda(version, { triggers: [CPU, OURS], ...more });
    await play([8]);
    await server.close();
    expect((await play(STEADY, { isTicking: false })).at(-1)).toBe(left);
    expect((await backend.check(contextAt())).map(({ level }) => level)).toEqual(left === 8 ? [] : ['error']);
  });
});

it("the manual's only fallback is one that holds", () => {
  const manual = readFileSync(new URL('../../../../docs/integrations/keda.md', import.meta.url), 'utf8');
  const entries = Object.entries(HOLDS).map(([key, value]) => `${key}: ${value}`);
  expect(manual.match(/fallback: .*/g)).toEqual([`fallback: { ${entries.join(', ')} }`]);
});
