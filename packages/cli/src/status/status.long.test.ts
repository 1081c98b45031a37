import { spill } from '@prescale/core';
import { fakeBackend } from '@prescale/core/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { prescale, refusal } from '../cli.fixture.js';
import { eventually, startRun } from '../run/running.fixture.js';
import { startServices } from '../run/services.fixture.js';
import { examples, serveView, viewAfter, withStatus } from '../server/served.fixture.js';
import { statusUrl } from './read-status.js';

describe('prescale status', () => {
  it('prints each workload with its account, what that assumes, and what to do', async () => {
    const url = await serveView(await viewAfter(1500, examples()));
    const { status, stdout } = await prescale('status', url);
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^<\/script><b>x<\/b> +shadow +45 \(would be \d+\) +\w.* 1% +1 day 1 h +[\d,]+ \/ 2,249 +[\d.]+% \/ [\d.]+%$/m,
    );
    const prose = stdout.replaceAll('\n', ' ');
    expect(prose).toMatch(/llama: prescale is helping\..*a fixed 50 replicas/);
    expect(prose).toMatch(/whisper: prescale would change little\..*target of 60%.*raise its target when you/);
  });

  it('tells of a fault in the file, a change that waits, and refused annotations', async () => {
    const annotations = [...'abcdefg'].map((name) => ({ object: `ml/${name}`, message: 'ttft is not an option' }));
    const config = () => ({ loadedAt: 0, error: 'line 3: a typo', needsRestart: ['server'], annotations });
    const { stdout } = await prescale('status', await serveView({ ...(await viewAfter(1, examples())), config }));
    expect(stdout).toMatch(/has a fault: line 3: a typo\n\nA change waits for a restart: server\./);
    expect(stdout.match(/of ml\/\w are refused. ttft is not an option/g)).toHaveLength(5);
    expect(stdout).toMatch(/So are those of ml\/f.*ml\/g/);
  });

  it('gives the tiers and their money, as the metrics do', async () => {
    const tiers = [
      { name: 'reserved', price: 2, reserved: 4, backend: fakeBackend({ replicas: 0 }) },
      { name: 'on-demand', price: 3, backend: fakeBackend({ replicas: 50 }) },
    ];
    const url = await serveView(await viewAfter(121, [{ name: 'a', world: { backend: spill({ tiers }), sync() {} } }]));
    const prose = (await prescale('status', url)).stdout.replaceAll('\n', ' ');
    expect(prose).toMatch(
      /At the tiers' prices that is [\d.]+ against 316\..*Ready now: 4 in reserved and \d+ in on-demand/,
    );
    const metrics = await (await fetch(`${url}/metrics`)).text();
    expect(metrics).toMatch(/^prescale_tier_ready{.*tier="reserved"} 4$/m);
    expect(metrics).toMatch(/^prescale_ledger_cost_total{.*prescale="without"} 31[56]/m);
  });

  it('reads a real run, whose account is in the metrics too', async () => {
    const { workload, configure } = await startServices();
    const { url, get } = await startRun(
      configure(workload('a', { mode: 'shadow', interval: '1s', gpusPerReplica: 4 })),
    );
    await eventually(async () => expect(await get('/metrics')).toMatch(/ledger_gpu_seconds_total.*"with"} [1-9]/));
    const { shadow } = JSON.parse((await prescale('status', url, '--json')).stdout).workloads[0].ledger;
    expect(shadow.since).toMatch(/^\d{4}-/);
    expect(shadow.withPrescale.gpuHours).toBeGreaterThan(shadow.without.gpuHours);
    expect(shadow.without.gpuHours).toBeCloseTo((2 * 4 * shadow.countedMs) / 3_600_000, 9);
    expect((await prescale('status', url.replace('http://', ''))).stdout).toContain('a: It is too early to tell');
  });

  it('says what another copy runs, and lets no name steer the terminal', async () => {
    const name = 'a\u001b[2J\u009b\u202e\nb';
    const change = ([one, other]) => [
      { ...one, name },
      { ...other, owned: false, last: undefined },
    ];
    const url = await serveView(withStatus(await viewAfter(3, examples()), change));
    const [table, json] = [(await prescale('status', url)).stdout, (await prescale('status', url, '--json')).stdout];
    expect(table).toMatch(/^llama .* another copy runs it$/m);
    expect(table).toContain('a\\u001b[2J\\u009b\\u202e\\u000ab');
    expect((table + json).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    expect(JSON.parse(json).workloads[0].name).toBe(name);
  });

  it.each([
    [{ status: 404, body: '' }, 'HTTP 404'],
    [{ body: '<html>' }, 'something other'],
    [{ body: { workloads: [null], pools: [] } }, 'something other'],
    [{ body: { workloads: [{ name: 'a', owned: true, mode: 7 }], pools: [] } }, 'something other'],
  ])('says that %j is not prescale', async (reply, got) => {
    const server = await startServer(() => reply);
    onTestFinished(server.stop);
    const stderr = expect.stringContaining(`${server.url} does not look like prescale: /status gave ${got}`);
    expect(await prescale('status', server.url)).toEqual({ status: 1, stdout: '', stderr });
  });

  it('says that nothing answers', async () => {
    const server = await startServer((_, response) => void response.destroy());
    onTestFinished(server.stop);
    const stderr = expect.stringContaining(`Nothing answers at ${server.url}`);
    expect(await prescale('status', server.url)).toMatchObject({ status: 1, stderr });
  });

  it("takes the server's default address, or one behind a proxy, and repeats no password", async () => {
    expect(statusUrl().href).toBe('http://127.0.0.1:9464/status');
    expect(statusUrl('https://proxy/prescale/status/').href).toBe('https://proxy/prescale/status');
    expect(() => statusUrl('http://me:hunter2@proxy')).toThrow(/^The address must(?!.*hunter2)/);
    expect(await refusal('status', 'no address')).toContain('must be an http or https URL');
  });
});
