import { expect, it } from 'vitest';
import { prescale, refusal } from '../cli.fixture.js';
import { startHistory } from '../live/live.fixture.js';
import { CAPACITY, OBJECTIVE, servedProject } from '../plugins/served.fixture.js';

async function checked(keys) {
  const { stdout, stderr } = await prescale('check', servedProject(keys), '--json');
  expect(stderr).toBe('');
  return Object.fromEntries(JSON.parse(stdout).checks.map((check) => [check.part, check]));
}
const served = (options) => ({ demand: { served: options } });
const codesOf = ({ notices }) => notices.map(({ code }) => code);
const capacityIn = ({ summary }) => Number(/a replica serves ([\d.]+) requests a second/.exec(summary)[1]);

it('reads the arrivals, and shows the capacity that the history teaches', async () => {
  const { demand, objective } = await checked();
  expect(demand.summary).toMatch(/^1\.50 \(arrivals\)/);
  expect(objective.summary).toMatch(/\(likely [\d.]+ to [\d.]+\), limited by the batch cap; [\d.]+ requests.*% miss$/);
  expect(Math.abs(capacityIn(objective) / CAPACITY - 1)).toBeLessThan(0.2);
  expect(codesOf(objective)).toContain('buckets-coarse');
});

it('takes the reports from servers, also under demands', async () => {
  const one = { source: { constant: { value: 2 } }, servers: { served: {} }, objective: OBJECTIVE };
  const [single, named] = [
    await checked({ demand: one.source, servers: one.servers }),
    await checked({ demand: undefined, objective: undefined, demands: { chat: one } }),
  ];
  expect(single.demand.summary).toMatch(/^2 \(arrivals\)/);
  expect(capacityIn(named['objective chat'])).toBe(capacityIn(single.objective));
});

it('shows what each tier has, and learns each from its own servers', async () => {
  const tier = (name, count, served) => ({ name, price: 1, backend: { fixed: { count } }, servers: { served } });
  const checks = await checked({
    backend: { spill: { tiers: [tier('a', 3, {}), tier('b', 1, { history: 'none' })] } },
  });
  expect(checks.backend.summary).toBe('4 requested, 4 ready (3 in a, 1 in b)');
  expect(Math.abs(capacityIn(checks['tier a']) / CAPACITY - 1)).toBeLessThan(0.2);
  expect(checks['tier b'].summary).toMatch(/^nothing is known of the capacity yet/);
});

it('names the line of servers that report nothing', async () => {
  const file = servedProject({ servers: { constant: { value: 2 } } });
  expect(await refusal('check', file)).toMatch(/line \d+.*servers does not report the servers' latency/);
});

it('says that the count will be held where there is no history', async () => {
  const { objective } = await checked(served({ history: 'none' }));
  expect(objective.summary).toMatch(/^nothing is known of the capacity yet, so the count will be held/);
});

it('warns of a limit that the servers do not measure', async () => {
  const { objective } = await checked(served({ live: { perToken: null } }));
  expect(codesOf(objective)).toContain('latency-unmeasured');
});

it('warns of misses that no replica would cure', async () => {
  const { objective } = await checked({ objective: { perToken: '10ms' } });
  expect(codesOf(objective)).toContain('misses-incurable');
});

it.each([
  [{ fixed: { count: 4 } }, ['servers-missing']],
  [{ counter: { countFile: 'count', token: 'refused' } }, ['servers-missing']],
  [{ fixed: { count: 0 } }, []],
])('warns of a missing report unless there are no replicas: %j', async (backend, codes) => {
  const { objective } = await checked({ ...served({ live: { missing: 'no series' } }), backend });
  expect(codesOf(objective)).toEqual(codes);
  expect(capacityIn(objective)).toBeGreaterThan(0);
});

it('gives up on a history that never comes', async () => {
  const { objective } = await checked({ ...served({ history: 'hangs' }), timeout: '100ms' });
  expect([objective.status, codesOf(objective)]).toEqual(['failed', expect.arrayContaining(['history-failed'])]);
  expect(objective.summary).not.toContain('nothing is known');
});

async function underHpa(name, averageValue, keys = {}) {
  const { state } = await startHistory();
  const metrics = [{ type: 'Pods', pods: { metric: { name }, target: { type: 'AverageValue', averageValue } } }];
  const scaleTargetRef = { kind: 'Deployment', name: 'llama' };
  state.hpa = { metadata: {}, spec: { scaleTargetRef, maxReplicas: 40, metrics } };
  return checked({ backend: { hpa: { namespace: 'ml', name: 'llama' } }, ...keys });
}

it("holds an HPA's target in requests a second against the learned capacity", async () => {
  const { goal, objective } = await underHpa('vllm:request_success_per_second', '200m');
  expect(goal).toMatchObject({
    summary: 'at most 1% miss the objective',
    notices: [{ code: 'hpa-target-low', data: { value: capacityIn(objective) } }],
  });
  expect((await underHpa('vllm:request_success_per_second', '1')).goal.notices).toEqual([]);
});

it.each([
  ['vllm:num_requests_running', {}, 'cannot be put in requests a second'],
  ['active_requests', {}, 'cannot be put in requests a second'],
  ['requests_per_second', served({ history: 'none' }), 'until the capacity is learned'],
])('says why it cannot judge a target on %s', async (name, keys, words) => {
  const { goal } = await underHpa(name, '200m', keys);
  expect(goal.notices).toMatchObject([{ code: 'hpa-target-unknown', message: expect.stringContaining(words) }]);
});
