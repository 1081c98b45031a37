import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, it, vi } from 'vitest';
import { prescale, refusal, tempFile } from '../cli.fixture.js';
import { startServices } from '../run/services.fixture.js';

it('passes where rights cannot be asked about, says so, and writes nothing', async () => {
  const { configure, workload, source, requests } = await startServices();
  const file = configure(workload('llama', { sides: { tokens: source(7) } }));
  const { status, stdout } = await prescale('check', file);

  expect(status, stdout).toBe(0);
  expect(stdout).toMatch(/^workload llama\n {2}ok +demand: 35 \(arrivals\), no history\n/);
  expect(stdout).toContain('side tokens: 7');
  expect(stdout).toContain('backend: 2 requested, 2 ready');
  expect(stdout).toMatch(/note: Write rights could not be checked.*patch deployments\/scale/);
  const writes = requests.filter(({ method, url }) => method !== 'GET' && !/accessreviews|query/.test(url.pathname));
  expect([writes, readdirSync(dirname(file))]).toEqual([[], ['prescale.yaml']]);
});

it('tries everything though some of it fails, and exits with 1', async () => {
  const { configure, workload, source, state } = await startServices();
  state.isKubernetesDown = true;
  const file = configure(workload('hung', { demand: source('0 + 0'), timeout: '500ms' }), workload('llama'));
  const { status, stdout } = await prescale('check', file, '--json');
  const { ok, checks } = JSON.parse(stdout);

  expect([status, ok]).toEqual([1, false]);
  expect(checks.map(({ workload = '-', part, status }) => `${workload} ${part} ${status}`)).toEqual([
    'hung demand failed',
    'hung backend failed',
    'llama demand ok',
    'llama backend failed',
    '- store ok',
  ]);
});

it('exits with 2 for a bad file, and contacts nothing', async () => {
  const { configure, workload, requests } = await startServices();
  expect(await refusal('check', configure(workload('llama', { minReplicas: 60 })))).toContain('minReplicas');
  expect(requests).toEqual([]);
});

it.each([
  ['sum(vllm:num_requests_running)', true],
  ['sum(gateway_requests_in_flight)', false],
])('knows whether a minimum of 0 is a trap with %s', async (query, isTrap) => {
  const { configure, workload, source } = await startServices();
  const { stdout } = await prescale('check', configure(workload('llama', { demand: source(query), minReplicas: 0 })));
  expect(stdout.includes('nothing could wake them')).toBe(isTrap);
});

it.each([
  ['vllm', undefined, true],
  ['triton', undefined, true],
  ['endpoint-picker', 'vllm', false],
])('knows whether it is one for an objective on %s, with the servers %s', async (demand, servers, isTrap) => {
  const { configure, workload, source } = await startServices();
  const preset = (preset) => preset && source('', { query: undefined, preset, labels: { service: 'vllm_llama' } });
  const keys = { demand: preset(demand), servers: preset(servers), objective: { latency: '9s' }, minReplicas: 0 };
  const { stdout } = await prescale('check', configure(workload('llama', { ...keys, capacityPerReplica: undefined })));
  expect(stdout).toContain('objective');
  expect(stdout.includes('nothing could wake them')).toBe(isTrap);
});

it('fails a pool that does not know its nodes', async () => {
  const { workload } = await startServices();
  const pools = [{ name: 'l4', backend: workload('nodes').backend, maxNodes: 4 }];
  const file = tempFile('prescale.yaml', JSON.stringify({ workloads: [workload('llama')], pools }));
  const { status, stdout } = await prescale('check', file);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/failed +packer\n[^]*nodeSelector is required/)]);
});

it('shows no secret', async () => {
  const { configure, workload, source, state } = await startServices();
  vi.stubEnv('TENANT', 'planted-secret');
  state.isPrometheusDown = true;
  const { prometheus } = source(1);
  const demand = { prometheus: { ...prometheus, url: `${prometheus.url}/\${TENANT}` } };
  const { status, stdout } = await prescale('check', configure(workload('llama', { demand })));
  expect([status, stdout]).toEqual([1, expect.stringContaining('${TENANT}')]);
  expect(stdout).not.toContain('planted-secret');
});
