import { readFileSync } from 'node:fs';
import { createController } from '@prescale/core/controller';
import { describe, expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import { prescale, refusal, tempFile } from '../cli.fixture.js';
import { readConfig } from '../config/read-config.js';
import { OBJECTIVE, recordedDays, workloadOf } from '../latency/recorded.fixture.js';
import { startHistory } from '../live/live.fixture.js';
import { findingsOf, fleetFile, pool, workload } from './fleet.fixture.js';

const sum = (values) => values.reduce((a, b) => a + b, 0);
const POOLED = { pool: 'l4' };

describe('a backtest of several workloads', () => {
  it('adds up their own backtests, by their GPUs', async () => {
    const file = fleetFile([workload('chat'), workload('flat', { high: 20 }, { gpusPerReplica: 2 })]);
    const flags = ['--goal=1%', '--price=2', '--warmup=2d'];
    const { verdict, runs, rows, period, configuration } = await findingsOf(file, ...flags);
    const own = [
      await findingsOf(file, ...flags, '--workload=chat'),
      await findingsOf(file, ...flags, '--workload=flat'),
    ];

    expect(own.map((one) => one.period)).toEqual([period, period]);
    expect(rows.map(({ proposed }) => proposed)).toEqual(['ours', 'plain']);
    for (const [i, side] of ['today', 'proposal'].entries()) {
      const points = own.map((one) => one.verdict[side]);
      expect(verdict[side].replicas).toBe(points[0].replicas + points[1].replicas);
      expect(runs[i].cost).toBeCloseTo(2 * 5 * 24 * (points[0].replicas + 2 * points[1].replicas), 6);
      expect(runs[i].cost).toBe(sum(rows.map((row) => row[side].cost)));
      // Their demands need 4.5 and 4 GPUs.
      expect(verdict[side].unserved).toBeCloseTo((4.5 * points[0].unserved + 4 * points[1].unserved) / 8.5, 4);
    }
    expect(verdict.sentence).toMatch(
      /^Try prescale on chat, and retune flat: in all that costs \d+% \(\$[\d,]+ in 5 days\) less/,
    );
    expect(verdict.steps).toContainEqual(expect.stringMatching(/^flat: .*spec\.minReplicas/));
    expect(parse(configuration).workloads.map(({ name }) => name)).toEqual(['chat']);
  });

  it('says the same in the terminal, the page and the JSON, and in a replay', async () => {
    const file = fleetFile([workload('chat'), workload('code', { hour: 15 }, POOLED)], { pools: [pool()] });
    const [flags, report] = [['--price=2', '--lead=1h', '--until=1h'], tempFile('report.html', '')];
    const findings = await findingsOf(file, ...flags);
    const { verdict, runs, rows } = findings;
    const { stdout } = await prescale('backtest', file, ...flags, '--report', report);
    const page = readFileSync(report, 'utf8').replace(/<[^>]*>/g, '');
    const money = ({ cost }) => `$${Math.round(cost).toLocaleString('en-US')}`;
    const misses = ({ unserved }) => `${(100 * unserved).toFixed(unserved < 0.1 ? 2 : 1)}%`;
    for (const text of [stdout, page].map((one) => one.replace(/\s+/g, ' '))) {
      expect(text).toContain(verdict.sentence);
      for (const run of [...runs, ...rows.flatMap((row) => [row.today, row.proposal])])
        expect(text).toContain(`${money(run)} ${misses(run)}`);
    }
    expect(stdout.startsWith(verdict.sentence.slice(0, 40))).toBe(true);
    expect((await findingsOf(file, ...verdict.replay.flags))[verdict.replay.run]).toEqual(verdict.proposal);
  });

  it('names what it leaves out and what misses its goal, and scores the rest over one period', async () => {
    const file = fleetFile([
      workload('down', { fails: true, token: 'secret-value' }),
      workload('long', { days: 12, high: 2000, low: 2000 }, { interval: '1h', maxReplicas: 500 }),
      workload('capped', { low: 1, high: 20 }, { maxReplicas: 1 }),
      workload('new', { days: 2 }),
      workload('stale', { endsDaysAgo: 10 }),
      workload('queue', { kind: 'backlog' }),
    ]);
    const { verdict, rows, leftOut, period } = await findingsOf(file, '--goal=1%');
    expect(leftOut.map(({ name, cause }) => `${name}: ${cause}`)).toEqual([
      'down: refused ***',
      expect.stringMatching(/^new: The history is too short/),
      expect.stringMatching(/^stale: .* shares too little time/),
      expect.stringMatching(/^queue: a backlog cannot be replayed/),
    ]);
    expect(rows.map(({ today }) => today.gpuHours / today.gpus)).toEqual([expect.closeTo(120), expect.closeTo(120)]);
    expect(Date.parse(period.to) - Date.parse(period.from)).toBe(120 * 3_600_000);
    expect(verdict.proposal.unserved).toBeLessThan(0.015);
    expect(verdict.sentence).toContain('But capped still misses its goal, and 4 workloads are left out');
    expect(verdict.notes).toContainEqual(expect.stringContaining('That of capped is the shortest'));
  });

  it('gives no verdict on too little, and fails if nothing can be read', async () => {
    const short = await findingsOf(fleetFile([workload('a', { days: 2 }), workload('b', { fails: true })]));
    expect(short).toMatchObject({ verdict: { kind: 'too-short' }, rows: [], configuration: '' });
    expect([short.verdict.proposal, short.leftOut.length]).toEqual([undefined, 2]);
    const broken = await prescale(
      'backtest',
      fleetFile([workload('a', { fails: true }), workload('b', {}, { lead: 'auto' })]),
    );
    expect(broken.status).not.toBe(0);
    expect(broken.stderr).toMatch(/no workload can be backtested\. a: refused.* b: .*lead of auto/);
  });

  it('refuses what is for one workload, a bad flag, and a report over its input', async () => {
    const file = fleetFile([workload('a'), workload('b')]);
    for (const flag of ['--capacity=4', '--hpa=ml/a', '--decisions=d.csv', '--timeline=t.csv', '--cost-per-month=9'])
      expect(await refusal('backtest', file, flag)).toMatch(
        new RegExp(`${flag.split('=')[0]} is for one .* --workload`),
      );
    expect(await refusal('backtest', file, '--price=free')).toContain('--price');
    expect(await refusal('backtest', file, '--since=soon')).toContain('--since must be');
    expect(await refusal('backtest', file, '--report', file)).toContain('other than the configuration');
    expect(await refusal('backtest', file, '--report', file.replace('fleet.yaml', 'daily.mjs'))).toContain(
      'other than the plugin',
    );
  });
});

describe('a backtest of a pool', () => {
  it('pays for whole nodes, has them before the peak, and prints a configuration that runs', async () => {
    const b = workload('b', { hour: 18, token: 'second-secret' }, { ...POOLED, gpusPerReplica: 2 });
    const big = workload('big', {}, { ...POOLED, gpusPerReplica: 8 });
    const file = fleetFile([workload('a', { token: 'first-secret' }, POOLED), b, big], {
      pools: [pool({ lead: '1h' })],
    });
    const { rows, leftOut, configuration } = await findingsOf(file, '--goal=1%');
    const [{ today, ours, plain, proposed, workloads }] = rows;
    for (const { gpuHours } of [today, ours, plain]) expect(((2 * gpuHours) / 4 + 1e-6) % 1).toBeLessThan(1e-5);
    // The HPAs wait for a node and then for a pod, for a quarter of each peak.
    expect(today.unserved).toBeGreaterThan(0.09);
    expect([proposed, ...workloads.map(({ proposal }) => proposal <= 0.011)]).toEqual(['ours', true, true, true]);
    expect(plain.unserved).toBeLessThanOrEqual(0.011);
    expect(ours.gpus).toBeLessThan(plain.gpus);
    // A replica of the third spans two nodes.
    expect(leftOut).toEqual([]);

    expect(configuration).not.toMatch(/(first|second)-secret/);
    vi.stubEnv('DAILY_TOKEN', 'one').stubEnv('DAILY_TOKEN_2', 'two');
    const { config, scaled } = await readConfig(tempFile('advised.yaml', configuration));
    expect(config.workloads.map(({ demand }) => demand.daily.token)).toEqual(['one', 'two', undefined]);
    expect(
      createController(scaled)
        .status()
        .map(({ mode }) => mode),
    ).toEqual(Array(4).fill('shadow'));
  });

  it('keeps the keys and flags of one workload, and plays prescale as the floor of its HPA', async () => {
    await startHistory();
    const floored = workload('a', {}, { ...POOLED, backend: { hpa: { namespace: 'ml', name: 'a' } } });
    const [file, decisions] = [fleetFile([floored], { pools: [pool()] }), tempFile('decisions.csv', '')];
    const flags = ['--capacity=12', '--goal=1%'];
    const { verdict, ...pooled } = await findingsOf(file, ...flags, '--decisions', decisions);
    const own = await findingsOf(file, ...flags, '--workload=a');
    for (const key of ['verdict', 'runs', 'comparison', 'configuration', 'assumptions']) delete own[key];
    expect(pooled).toMatchObject(own);
    expect(readFileSync(decisions, 'utf8').split('\n').length).toBeGreaterThan(7 * 48);
    expect(verdict.sentence).toMatch(/^Try prescale on pool l4/);
    expect(verdict.steps).toContainEqual(expect.stringMatching(/^a: Set your HPA's target to 100%/));
  });

  it('plays an objective at the capacity that was found, and says what it guessed', async () => {
    const [source, ...span] = workloadOf(recordedDays({ stepMs: 1_800_000 }), { objective: OBJECTIVE, ...POOLED });
    const { workloads, plugins } = parse(readFileSync(source, 'utf8'));
    const backend = { gke: { project: 'acme', location: 'us-central1', cluster: 'prod', nodePool: 'l4' } };
    const file = fleetFile(
      [...workloads, workload('chat')],
      { plugins, pools: [pool({ backend, lead: 'auto' })] },
      source,
    );
    const { rows, leftOut, verdict } = await findingsOf(file, ...span, '--warmup=12h');
    expect([leftOut, rows.map(({ name }) => name)]).toEqual([[], ['chat', 'l4']]);
    expect(rows[1].today.gpus).toBeGreaterThan(rows[1].workloads[0].neededGpus);
    expect(verdict.notes.join(' ')).toMatch(
      /assumed to have 1 GPU.*assumed to take 10m.*llama is played at the capacity/,
    );
  });
});
