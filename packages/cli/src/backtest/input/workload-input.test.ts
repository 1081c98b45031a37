import { describe, expect, it, vi } from 'vitest';
import { prescale, refusal, tempFile } from '../../cli.fixture.js';
import { startServices } from '../../run/services.fixture.js';
import { findingsOf, startHistory } from '../../live/live.fixture.js';

const FLAGS = ['--since=2h', '--warmup=0s'];
const scale = { namespace: 'ml', kind: 'Deployment', name: 'llama' };
const configure = (workloads, keys = {}) => tempFile('prescale.yaml', JSON.stringify({ workloads, ...keys }));
const llama = (url, keys = {}) => ({
  ...{ name: 'llama', demand: { prometheus: { url, query: 'load' } }, capacityPerReplica: 10 },
  ...{ backend: { scale }, predictor: 'lastValue', maxReplicas: 30, lead: '20m', ...keys },
});

describe('a backtest of a configured workload', () => {
  it('takes its history and settings, lets flags win, and prints it back in shadow mode', async () => {
    const { url } = await startHistory();
    const events = [{ name: 'launch', start: '2030-01-01T00:00', duration: '1h', minReplicas: 9 }];
    const own = llama(url, {
      interval: '5m',
      quantile: 0.9,
      events,
      budget: 'gpus',
      gpusPerReplica: 2,
      mode: 'active',
    });
    const file = configure([own], { budgets: [{ name: 'gpus', gpus: 64 }] });
    const findings = await findingsOf([file, ...FLAGS, '--max=20']);
    expect(findings).toMatchObject({ lead: '20m', predictor: 'last-value', headline: 'prescale', gpusPerReplica: 2 });
    expect(findings.trace.step).toBe('5m');
    expect(findings.workload).toMatchObject({ ...own, maxReplicas: 20, mode: 'shadow' });
  });

  it('keeps references, and puts one in place of a secret that is written out', async () => {
    const { url } = await startHistory();
    vi.stubEnv('SERVER', url);
    const demand = { prometheus: { url: '${SERVER}', query: 'load', bearerToken: 'token-value' } };
    const file = configure([llama(url, { demand, backend: { hpa: { namespace: 'ml', name: 'llama' } } })]);
    const { workload, headline, stdout, stderr } = await findingsOf([file, ...FLAGS], { PROMETHEUS_BEARER_TOKEN: 'x' });
    expect(workload.demand.prometheus).toEqual({ ...demand.prometheus, bearerToken: '${PROMETHEUS_BEARER_TOKEN}' });
    expect(stdout).not.toContain('token-value');
    expect([headline, stderr]).toEqual(['floor', expect.stringContaining('the HPA ml/llama was not read')]);
  });

  it('asks which demand and what lead, and leaves the rest as it was', async () => {
    const { url } = await startHistory();
    const one = (query, capacityPerReplica) => ({ source: { prometheus: { url, query } }, capacityPerReplica });
    const demands = { requests: one('requests', 5), tokens: one('tokens', 900) };
    const keys = { name: 'chat', demand: undefined, capacityPerReplica: undefined, demands, lead: 'auto' };
    const file = configure([llama(url), llama(url, { ...keys, backend: { scale: { ...scale, name: 'chat' } } })]);
    const argv = [file, ...FLAGS, '--workload=chat'];
    for (const [flag, asked] of [
      ['--demand=tokens', '--demand is required, and must be one of requests, tokens'],
      ['--lead=15m', 'cannot measure a lead of auto. Give --lead'],
    ]) {
      expect(await refusal('backtest', ...argv)).toContain(asked);
      argv.push(flag);
    }
    const { workload, lead } = await findingsOf([...argv, '--capacity=800']);
    expect([lead, workload.lead, workload.demands]).toEqual([
      '15m',
      'auto',
      { ...demands, tokens: one('tokens', 800) },
    ]);
    expect(await refusal('backtest', ...argv, '--report', file)).toContain('other than the configuration');
  });

  it.each([
    [{ demand: undefined }, [], /line 1: workloads\[0\] must have either demand, .* or demands/],
    [{ demands: { a: { source: llama('http://127.0.0.1:1').demand, capacityPerReplica: 1 } } }, [], /either demand/],
    [{}, ['--state=folder'], /--state is for a source with no history/],
  ])('refuses %j with %j', async (keys, flags, expected) => {
    expect(await refusal('backtest', configure([llama('http://127.0.0.1:1', keys)]), ...flags)).toMatch(expected);
  });

  it('reads what run has observed, if the source has no history', async () => {
    const { workload } = await startServices();
    const file = configure([workload('llama')]);
    vi.useFakeTimers({ toFake: ['Date'] });
    for (let tick = 0; tick < 3; tick++) {
      expect((await prescale('run', file, '--once')).status).toBe(0);
      vi.setSystemTime(Date.now() + 60_000);
    }
    vi.useRealTimers();
    const demand = { celery: { broker: 'redis://127.0.0.1:1', queues: ['celery'], measure: 'arrivals' } };
    const queued = configure([workload('llama', { demand, predictor: 'lastValue' })]);
    expect(await refusal('backtest', queued)).toContain('llama has no snapshot');
    const state = `--state=${file.replace(/yaml$/, 'state')}`;
    const { trace, prescale: score } = await findingsOf([queued, state]);
    expect([trace.steps, trace.step, score.replicas]).toEqual([3, '1m', 5]);
  });
});
