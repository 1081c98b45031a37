import { writeFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { freePorts } from '../../../../test/programs/process.fixture.js';
import { connectAsKeda } from '../../../backends/src/keda/client.fixture.js';
import { prescale, spawnBin, tempFile } from '../cli.fixture.js';
import { startServices } from './services.fixture.js';

const soon = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 100 });
const backend = { keda: { namespace: 'ml', kind: 'Deployment', name: 'llama' } };

describe('prescale run with KEDA', () => {
  it('serves once a reload brings the backend, obeys the off switch, and stops with a stream open', async () => {
    const { workload, kubeconfig, state } = await startServices();
    const [port] = await freePorts(1);
    const llama = workload('llama', { backend, interval: '1s' });
    const text = (keys: object) => JSON.stringify({ server: { port: 0 }, keda: { port }, ...keys });
    const file = tempFile('prescale.yaml', text({ workloads: [workload('other')] }));
    const { child, output, finished } = spawnBin(['run', file], { KUBECONFIG: kubeconfig });
    await soon(() => expect(state.replicas).toEqual({ other: 5 }));
    expect(output.stderr).not.toContain('KEDA');

    writeFileSync(file, text({ workloads: [llama] }));
    await soon(() => expect(output.stderr).toContain(`KEDA is served on port ${port}`));
    const client = connectAsKeda(port);
    await soon(async () => expect(await client.count()).toBe(5));
    const pushed = client.stream();
    await soon(() => expect(pushed).toEqual([true]));

    writeFileSync(file, text({ workloads: [llama], mode: 'off' }));
    // The cluster has no ScaledObject to show that another trigger takes over, so the two that run are held.
    await soon(async () =>
      expect([await client.count(), output.stderr]).toEqual([2, expect.stringContaining('keda-held')]),
    );
    expect(pushed).toEqual([true]);
    child.kill('SIGTERM');
    expect((await finished).status).toBe(0);
    expect(state.replicas).toEqual({ other: 5 });
  });

  it('does not start if it cannot serve', async () => {
    const { workload } = await startServices();
    const keda = { port: 0, tls: { certFile: 'absent.crt', keyFile: 'absent.key' } };
    const config = { server: { port: 0 }, keda, workloads: [workload('llama', { backend })] };
    const { status, stderr } = await prescale('run', tempFile('prescale.yaml', JSON.stringify(config)));
    expect(status).toBe(2);
    expect(stderr).toContain('keda.tls.certFile must name a readable file');
  });
});
