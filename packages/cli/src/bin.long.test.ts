import { describe, expect, it, vi } from 'vitest';
import { jsonLines, minutesCsv, spawnBin, tempFile } from './cli.fixture.js';
import { startServices } from './run/services.fixture.js';

describe('the built command line', () => {
  it('exits 2 on bad input, with one line and no stack trace', async () => {
    expect(await spawnBin(['backtest', 'absent.csv', '--capacity', '1']).finished).toEqual({
      status: 2,
      stdout: '',
      stderr: 'error: absent.csv: cannot be read: no such file or folder\n',
    });
  });

  it('is quiet when nobody reads its output', async () => {
    const trace = tempFile('trace.csv', minutesCsv([1, 2, 3]));
    const { child, finished } = spawnBin(['backtest', trace, '--capacity=1', '--warmup=0s', '--predictor=last-value']);
    child.stdout.destroy();
    expect(await finished).toMatchObject({ status: 0, stderr: '' });
  });

  it.each(['SIGINT', 'SIGTERM'])('stops a dozen workloads cleanly on %s', async (signal) => {
    const { workload, configure, kubeconfig } = await startServices();
    const workloads = Array.from({ length: 12 }, (_, i) => workload(`model-${i}`));
    const { child, output, finished } = spawnBin(['run', configure(...workloads), '--listen=0'], {
      KUBECONFIG: kubeconfig,
    });
    await vi.waitFor(() => expect(jsonLines(output.stdout).length).toBeGreaterThanOrEqual(12), 60_000);

    child.kill(signal);
    const { status, stderr } = await finished;
    expect(status).toBe(0);
    expect(jsonLines(stderr).filter(({ level }) => level === 'error')).toEqual([]);
  });
});
