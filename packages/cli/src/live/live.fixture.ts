import { DAY_MS, MINUTE_MS } from '@prescale/core';
import { expect, onTestFinished, vi } from 'vitest';
import { parse } from 'yaml';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { prescale, tempFile } from '../cli.fixture.js';
import { loadConfig } from '../config/load-config.fixture.js';

export const QUICK = ['--predictor=last-value', '--warmup=0s'];
export const wave = (time: number) => 60 + 40 * Math.sin((2 * Math.PI * time) / DAY_MS);

/**
 * One loopback server as both Prometheus and Kubernetes, with KUBECONFIG pointing at it. A query that is a key of
 * `state.series` gets those series, and any other gets a daily wave.
 */
export async function startHistory() {
  const state = { series: {}, hpa: undefined, failures: {} };

  function range({ searchParams: asked }) {
    const [start, end] = ['start', 'end'].map((key) => Number(asked.get(key)) || Date.parse(asked.get(key)) / 1000);
    const step = Number(asked.get('step'));
    const times = Array.from({ length: Math.round((end - start) / step) + 1 }, (_, i) => start + i * step);
    const result = (state.series[asked.get('query')] ?? [wave]).map((valueAt, i) => ({
      metric: { pod: `${i}` },
      values: times.map((time) => [time, `${valueAt(1000 * time) ?? NaN}`]),
    }));
    return { body: { status: 'success', data: { resultType: 'matrix', result } } };
  }

  const server = await startServer(({ url }) => {
    const status = state.failures[server.requests.length];
    if (status) return { status, body: '' };
    if (url.pathname.endsWith('query_range')) return range(url);
    return state.hpa ? { body: state.hpa } : { status: 404, body: { kind: 'Status' } };
  });
  const kubeconfig = {
    'current-context': 'test',
    clusters: [{ name: 'test', cluster: { server: server.url, 'insecure-skip-tls-verify': true } }],
    users: [{ name: 'test', user: {} }],
    contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
  };
  vi.stubEnv('KUBECONFIG', tempFile('kubeconfig', JSON.stringify(kubeconfig)));
  onTestFinished(() => (vi.unstubAllEnvs(), server.stop()));
  return { ...server, state };
}

export const minutesAgo = (minutes: number) => Date.now() - minutes * MINUTE_MS;

/** The findings of a backtest that succeeds, and any workload that it prints, which loads given `env`. */
export async function findingsOf(argv: string[], env = {}) {
  const { status, stdout, stderr } = await prescale('backtest', ...argv, '--json');
  expect(status, stderr).toBe(0);
  const findings = JSON.parse(stdout);
  if (!findings.configuration.includes('workloads:')) return { ...findings, stdout, stderr };
  for (const [name, value] of Object.entries<string>(env)) vi.stubEnv(name, value);
  const { config } = await loadConfig(tempFile('printed.yaml', findings.configuration));
  const [workload] = parse(findings.configuration).workloads;
  const comments = findings.configuration.replace(/\n *# /g, ' ');
  return { ...findings, stdout, stderr, workload, loaded: config.workloads[0], comments };
}
