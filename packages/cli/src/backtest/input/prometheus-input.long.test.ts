import { describe, expect, it, vi } from 'vitest';
import { prescale, refusal, tempFile } from '../../cli.fixture.js';
import { findingsOf, minutesAgo, QUICK, startHistory, wave } from '../../live/live.fixture.js';

const FLAGS = [...QUICK, '--capacity=10', '--since=2h'];

describe('a backtest of a Prometheus URL', () => {
  it('reads the span and step that are asked for, in the time zone', async () => {
    const { url } = await startHistory();
    const day = new Date(minutesAgo(3 * 1440)).toISOString().slice(0, 10);
    const span = ['--since=6h', `--until=${day}T18:00`, '--timezone=Asia/Tokyo', '--step=5m'];
    const { trace, stderr } = await findingsOf([url, '--query=load', ...FLAGS, ...span]);
    expect(trace).toMatchObject({ from: `${day}T03:00:00Z`, to: `${day}T09:00:00Z`, steps: 73, missingSteps: 0 });
    expect(stderr).toBe('');
  });

  it('trims the empty time, says how little is left, and keeps gaps unless they are zero', async () => {
    const { url, state } = await startHistory();
    const [born, from, to] = [180, 100, 90].map(minutesAgo);
    state.series.load = [(time) => (time < born || (time > from && time < to) ? undefined : 5)];
    const argv = [url, '--query=load', ...QUICK, '--capacity=10'];
    const { trace, stderr } = await findingsOf(argv);
    expect(Date.parse(trace.from) - born).toBeLessThan(60_000);
    expect(trace).toMatchObject({ gaps: 1, missingSteps: 10 });
    expect(stderr).toContain('only 3h of history, of the 28d asked for: the demand has no value before');
    expect((await findingsOf([...argv, '--gaps=zero'])).trace).toMatchObject({ from: trace.from, gaps: 0 });
  });

  it('prints the preset, the query as text, and no secret', async () => {
    const { url, requests } = await startHistory();
    vi.stubEnv('TOKEN', 'token-value');
    const side = 'up{a="${HOME} # b: c"}';
    const access = ['--token-env=TOKEN', '--header=X-Scope-OrgID: team', '--header=X-Api-Key: key-value'];
    const { workload, loaded, stdout } = await findingsOf(
      [url, '--preset=vllm', '--label=pod=llama-*', `--side-query=up=${side}`, ...access, ...FLAGS],
      { HEADERS_X_API_KEY: 'key-value' },
    );
    const sent = { authorization: 'Bearer token-value', 'x-scope-orgid': 'team', 'x-api-key': 'key-value' };
    for (const { headers } of requests) expect(headers).toMatchObject(sent);
    expect(requests.map(({ url }) => url.searchParams.get('query'))).toContain(side);
    expect(stdout).not.toMatch(/token-value|key-value/);
    const headers = { 'X-Scope-OrgID': 'team', 'X-Api-Key': '${HEADERS_X_API_KEY}' };
    expect(workload.demand).toEqual({
      prometheus: { url, preset: 'vllm', labels: { pod: 'llama-*' }, bearerToken: '${TOKEN}', headers },
    });
    expect(loaded.sides.up.prometheus.query).toBe(side);
  });

  it("keeps a URL's password to itself, and refers to a password's file", async () => {
    const { url, requests } = await startHistory();
    const inUrl = await findingsOf([url.replace('//', '//me:pass-word@'), '--query=load', ...FLAGS], {
      PROMETHEUS_URL: url,
    });
    expect(inUrl.stdout).not.toContain('pass-word');
    const passwordFile = tempFile('password', 'pass-word\n');
    const { workload } = await findingsOf([
      url,
      '--query=load',
      '--username=me',
      `--password-file=${passwordFile}`,
      ...FLAGS,
    ]);
    expect(workload.demand.prometheus.basicAuth).toEqual({ username: 'me', passwordFile });
    expect(new Set(requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set([`Basic ${btoa('me:pass-word')}`]),
    );
  });

  it('estimates the capacity from the recorded fleet, and scores that fleet', async () => {
    const { url, state } = await startHistory();
    state.series = { pods: [() => 10], busy: [(time) => (100 * wave(time)) / 10 / 12], slow: [] };
    const fleet = ['--replicas-query=pods', '--utilization-query=busy', '--latency-query=slow'];
    const { workload, recorded, stderr } = await findingsOf([url, '--query=load', '--since=1d', ...QUICK, ...fleet]);
    expect([workload.capacityPerReplica, recorded.replicas]).toEqual([12, 10]);
    expect(stderr).toBe('warning: --latency-query has no value in this history, and is left out\n');
  });

  it('tries again after a passing failure, and warns of utilisation', async () => {
    const { url, state } = await startHistory();
    state.failures[5] = 503;
    const { trace, stderr } = await findingsOf([
      url,
      '--query=load',
      '--kind=utilization',
      ...FLAGS,
      '--since=3d',
      '--step=1h',
    ]);
    expect(trace.missingSteps).toBe(0);
    expect(stderr).toContain('utilisation is replayed as if it were demand');
  });

  it('fails at once if it is not let in', async () => {
    const { url, state } = await startHistory();
    state.failures = Array(10).fill(401);
    const { status, stderr } = await prescale('backtest', url, '--query=load', ...FLAGS);
    expect([status, stderr]).toEqual([1, `error: Prometheus at ${url} answered 401: check the credentials\n`]);
  });

  it.each([
    ['', '--query is required, or else a --preset: vllm'],
    ['--preset=vllm', '--label is required with a preset, such as --label namespace=ml'],
    ['--preset=vlm --label=a=b', '--preset must be one of vllm'],
    ['--preset=vllm --label=pod', '--label must be written as NAME=VALUE'],
    ['--query=none', 'the demand has no value from'],
    ['--query=two', '--aggregate is required, as the query gives 2 series'],
    ['--query=load --replicas-query=two', '--replicas-query: it gives several series'],
    ['--query=load --kind=backlog', 'a backlog cannot be replayed'],
    ['--query=load --since=week', '--since must be a duration such as 14d'],
    ['--query=load --since=1970-01-01', 'Give a later --since'],
    ['--query=load --since=2999-01-01', '--since must be two steps or more before'],
    ['--query=load --token-env=not-a-name', '--token-env must be the name of an environment variable that is set'],
    ['--query=load --token-file=/absent', '--token-file must name a readable file'],
    ['--query=load --header=X-Key:${ABSENT_KEY}', '--header X-Key needs the environment variable ABSENT_KEY'],
    ['--query=load --column=2', '--column is for a file of demand'],
  ])('refuses %j', async (flags, expected) => {
    const { url, state } = await startHistory();
    state.series = { none: [], two: [wave, wave] };
    expect(await refusal('backtest', url, ...FLAGS, ...flags.split(' ').filter(Boolean))).toContain(expected);
  });
});
