import { gke } from '@prescale/backends/gke';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startGkeIn } from '../../packages/backends/src/gke/cluster.fixture.js';
import { CLUSTER_PROGRAMS, startCluster } from '../programs/cluster.fixture.js';
import { describeWith } from '../programs/process.fixture.js';
import { field, MINUTE, moves, signal } from './field.fixture.js';

describeWith(CLUSTER_PROGRAMS, 'on a real control plane', () => {
  let cluster;
  beforeAll(async () => void (cluster = await startCluster()));
  afterAll(() => cluster?.stop());

  it('scenario 11: a node boots until it has its GPU, and that is the lead', async () => {
    // In steps of 30 s, of which the machine takes three: Ready after two minutes, and a GPU after eight.
    const fake = await startGkeIn(cluster, { sizes: [1], registerSteps: 1, deviceSteps: 12 });
    const options = { backend: gke(fake.options), demand: signal(() => 20), lead: 'auto', step: () => fake.step() };
    const { run, frames, last } = field(options);
    expect(moves(await run(10))).toEqual([2]);
    expect(frames.slice(1, 17).map(({ capacity }) => capacity.starting)).toEqual([...Array(15).fill(1), 0]);
    expect([fake.machines(), last().decision.leadMs]).toEqual([2, 8 * MINUTE]);
  });
});
