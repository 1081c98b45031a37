import { describe, expect, it } from 'vitest';
import { startGke } from '../../../backends/src/gke/container.fixture.js';
import { jsonLines, spawnBin, tempFile } from '../cli.fixture.js';
import { startServices } from '../run/services.fixture.js';
import { loadConfig } from '../config/load-config.fixture.js';

const demand = { celery: { broker: 'redis://127.0.0.1:1' } };
const gke = { project: 'acme', location: 'us', cluster: 'prod', nodePool: 'l4' };
const workload = {
  name: 'llama',
  demand,
  backend: { hpa: { namespace: 'ml', name: 'llama' } },
  capacityPerReplica: 1,
  maxReplicas: 9,
};
const pool = { name: 'l4', backend: { gke }, maxNodes: 9 };
const load = (config) => loadConfig(tempFile('prescale.yaml', JSON.stringify(config, null, 1)));

describe('plugins in a configuration file', () => {
  it('may hold other plugins', async () => {
    const group = (region) => ({ mig: { project: 'acme', region, name: 'workers', busyHosts: demand } });
    const packer = { clusterPacker: { faults: { xidFaults: { url: 'http://127.0.0.1:1' } } } };
    const { controller } = await load({
      pools: [{ ...pool, packer }],
      workloads: [
        { ...workload, pool: 'l4', stages: [{ publishForecast: { project: 'acme' } }] },
        { ...workload, name: 'batch', backend: { spill: { backends: [group('us-east1'), group('us-west1')] } } },
      ],
    });
    expect(controller.loops.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      'workload llama',
      'pool l4',
      'workload batch',
    ]);
  });

  it.each([
    [{ workloads: [{ ...workload, pool: 'a100' }], pools: [pool] }, 'workloads[0].pool must name one of the pools: l4'],
    [
      { workloads: [{ ...workload, backend: { gke } }], pools: [pool] },
      'workloads[0].backend repeats the node pool acme/',
    ],
    [
      { workloads: [workload], pools: [{ ...pool, name: 'llama' }] },
      'workloads[0].name repeats the name llama of line',
    ],
    [
      { workloads: [{ ...workload, backend: { gke: { ...gke, busyHosts: { celery: {} } } } }] },
      'workloads[0].backend.gke.busyHosts.celery.broker or brokerFile is required',
    ],
    [
      { workloads: [{ ...workload, backend: { gke: { ...gke, busyHosts: { celery: { brokerFile: 'absent' } } } } }] },
      'busyHosts.celery.brokerFile must name a readable file',
    ],
  ])('are refused by their full path: %#', async (config, message) => {
    await expect(load(config)).rejects.toMatchObject({ message: expect.stringContaining(message) });
  });

  it('grow a GKE pool with a token file and no kubeconfig', async () => {
    const { workload, configure } = await startServices();
    const fake = await startGke({ sizes: [1, 1, 1], eager: true });
    const tokenFile = tempFile('token', 'fake-token\n');
    const config = configure(
      workload('a', { backend: { gke: { ...fake.options, credentials: undefined, tokenFile } } }),
    );
    const { status, stdout, stderr } = await spawnBin(['run', config, '--once'], { HOME: tokenFile }).finished;
    expect(status, stderr).toBe(0);
    expect(jsonLines(stdout)).toMatchObject([{ requested: 3, wanted: 5, accepted: 6 }]);
    expect(jsonLines(stderr)).toContainEqual(expect.objectContaining({ level: 'warning' }));
    fake.step(5);
    expect(fake.names()).toHaveLength(6);
  });
});
