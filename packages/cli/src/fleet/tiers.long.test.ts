import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { refusal } from '../cli.fixture.js';
import { OBJECTIVE, recordedDays, workloadOf } from '../latency/recorded.fixture.js';
import { findingsOf, fleetFile, pool, workload } from './fleet.fixture.js';

const HOURS = 5 * 24;
const FLAGS = ['--goal=1%', '--warmup=2d'];
const tiered = (backendOf, ...tiers) => ({
  backend: { spill: { tiers: tiers.map((tier) => ({ ...tier, backend: backendOf(tier.name) })) } },
});
const deployment = (name) => ({ scale: { namespace: 'ml', kind: 'Deployment', name } });
const reservedThen = (reserved) =>
  tiered(deployment, { name: 'reserved', price: 2, reserved }, { name: 'on-demand', price: 3 });

describe('a backtest of tiers', () => {
  it('bills each at its price, beside a workload at --price', async () => {
    const file = fleetFile([workload('chat', {}, reservedThen(2)), workload('flat', { high: 20 })]);
    const { rows, runs, assumptions, configuration } = await findingsOf(file, ...FLAGS, '--price=5');
    // It never runs fewer than the two that are reserved.
    for (const { cost, replicas } of [rows[0].today, rows[0].ours, rows[0].plain])
      expect(cost).toBeCloseTo(HOURS * (2 * 2 + 3 * (replicas - 2)), 6);
    expect(runs[0].cost).toBeCloseTo(rows[0].today.cost + 5 * rows[1].today.gpuHours, 6);
    expect(assumptions).toContainEqual(expect.stringMatching(/^chat: .*reserved at 2, on-demand at 3/));
    expect(parse(configuration).workloads[0].backend).toEqual(reservedThen(2).backend);

    const unpriced = await findingsOf(file, ...FLAGS);
    expect(unpriced.runs[0].cost).toBeUndefined();
    expect(unpriced.verdict.notes).toContainEqual(expect.stringContaining('give --price'));
  });

  it('finds no money to save where all is reserved', async () => {
    const file = fleetFile([workload('chat', {}, reservedThen(60))]);
    const { runs, verdict, currency } = await findingsOf(file, ...FLAGS, '--currency=eur');
    for (const { cost } of runs) expect(cost).toBeCloseTo(HOURS * 60 * 2, 6);
    expect([verdict.saving, currency]).toEqual([undefined, 'EUR']);
    expect(verdict.sentence).toContain('costs as much as today');
    expect(await refusal('backtest', file, '--cost-per-month=100')).toContain('the workload has tiers');
  });

  it('bills a workload with an objective', async () => {
    const [source, ...span] = workloadOf(recordedDays({ stepMs: 1_800_000 }), { objective: OBJECTIVE });
    const { workloads, plugins } = parse(readFileSync(source, 'utf8'));
    const file = fleetFile([{ ...workloads[0], ...reservedThen(1) }], { plugins }, source);
    const { runs } = await findingsOf(file, ...span, '--warmup=12h');
    for (const { cost, gpuHours, replicas } of runs) expect(cost / gpuHours).toBeCloseTo(3 - 1 / replicas, 1);
  });

  it("bills a pool's nodes", async () => {
    const nodes = (name) => ({ placeholders: { ...pool().backend.placeholders, name } });
    const { backend } = tiered(nodes, { name: 'cheap', price: 4, max: 1 }, { name: 'dear', price: 10 });
    const packer = { clusterPacker: { node: { cards: 4, allocatable: { 'nvidia.com/gpu': 4 } } } };
    const file = fleetFile([workload('chat', {}, { pool: 'l4' })], { pools: [pool({ backend, packer })] });
    const [{ today, ours }] = (await findingsOf(file, ...FLAGS)).rows;
    for (const { cost, gpus } of [today, ours]) expect(cost).toBeCloseTo(HOURS * (4 + 10 * (gpus / 4 - 1)), 6);
  });
});
