import { expect, it } from 'vitest';
import { prescale } from '../cli.fixture.js';
import { WORKLOAD } from '../plugins/plugins.fixture.js';
import { CAPACITY, SERVED_WORKLOAD, servedProject } from '../plugins/served.fixture.js';
import { eventually, replace, startRun } from './running.fixture.js';

it('shows a learned capacity in the status and the metrics, and none for other workloads', async () => {
  const { get, status } = await startRun(servedProject({}, { ...WORKLOAD, name: 'plain' }));
  const { learned } = (await status('llama')).demands.demand;
  expect(Math.abs(learned.requestsPerSecond / CAPACITY - 1)).toBeLessThan(0.2);

  const labels = 'workload="llama",kind="workload",demand="demand"';
  expect((await get('/metrics')).match(/^prescale_(capacity|incurable).*/gm)).toEqual([
    `prescale_capacity_requests_per_second{${labels}} ${learned.requestsPerSecond}`,
    `prescale_capacity_lower_requests_per_second{${labels}} ${learned.likely[0]}`,
    `prescale_capacity_upper_requests_per_second{${labels}} ${learned.likely[1]}`,
    `prescale_capacity_limit{${labels},limit="${learned.limit}"} 1`,
    `prescale_incurable_ratio{${labels}} ${learned.incurable}`,
  ]);
});

it('keeps what it has learned over a reload, and exports the requests that arrived', async () => {
  const file = servedProject({ servers: { served: {} } });
  const { status, stop } = await startRun(file);
  const before = (await status('llama')).demands.demand.learned;

  const workload = { ...SERVED_WORKLOAD, servers: { served: { history: 'none' } }, minReplicas: 30 };
  replace(file, { plugins: ['./acme.mjs', './served.mjs'], workloads: [workload] });
  await eventually(async () => expect((await status('llama')).decision.desired).toBe(30));
  expect((await status('llama')).demands.demand.learned.requestsPerSecond).toBeCloseTo(before.requestsPerSecond, 1);

  await stop();
  expect((await prescale('export', file)).stdout).toMatch(/^timestamp,value\n(\S+,1\.5\n)+$/);
});
