import { expect, it } from 'vitest';
import { prescale, tempFile } from '../cli.fixture.js';
import { startHistory } from '../live/live.fixture.js';

async function goalCheckOf(name, averageValue, goal) {
  const { state, url } = await startHistory();
  const metrics = [{ type: 'Pods', pods: { metric: { name }, target: { type: 'AverageValue', averageValue } } }];
  state.hpa = {
    metadata: {},
    spec: { scaleTargetRef: { kind: 'Deployment', name: 'llama' }, maxReplicas: 40, metrics },
  };
  const workload = {
    ...{ name: 'llama', goal, capacityPerReplica: 10, maxReplicas: 40 },
    demand: { prometheus: { url, query: 'sum(load)' } },
    backend: { hpa: { namespace: 'ml', name: 'llama' } },
  };
  const { stdout } = await prescale(
    'check',
    tempFile('prescale.yaml', JSON.stringify({ workloads: [workload] })),
    '--json',
  );
  return JSON.parse(stdout).checks.find(({ part }) => part === 'goal');
}

it("says which target would do, where the HPA's own makes a goal pointless", async () => {
  const { status, notices } = await goalCheckOf('load', '5500m', '1%');
  expect([status, notices]).toMatchObject(['warning', [{ code: 'hpa-target-low', data: { value: 10 } }]]);
  expect(notices[0].message).toContain('raise its averageValue of "load" from 5.5 to 10');
});

it('says nothing of a target that will do, or without a goal', async () => {
  expect(await goalCheckOf('load', '10', '1%')).toMatchObject({ status: 'ok', notices: [] });
  expect(await goalCheckOf('load', '5', undefined)).toBeUndefined();
});

it('says that it cannot tell of a target in another unit', async () => {
  expect(await goalCheckOf('tokens', '5', '1%')).toMatchObject({
    status: 'ok',
    notices: [{ code: 'hpa-target-unknown' }],
  });
});
