import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { xidFaults } from './index.js';

const NOW = (Math.floor(Date.now() / HOUR_MS) - 24) * HOUR_MS;
const ago = (minutes) => NOW - minutes * MINUTE_MS;

/** A card that shows each code from so many minutes ago. */
const card = (labels, ...codes) => ({
  series: `DCGM_FI_DEV_XID_ERRORS{${labels}}`,
  from: ago(180),
  to: NOW,
  stepMs: 30_000,
  valueAt: (time) => codes.findLast(([minutes]) => time >= ago(minutes))?.[1] ?? 0,
});

const BACKFILLS = [
  card('Hostname="old",UUID="GPU-a",gpu="2"', [5, 79]),
  card('Hostname="old",UUID="GPU-healthy",gpu="3"'),
  ...[1, 2].map((id) => card(`hostname="new",uuid="GPU-b",gpu="0",GPU_I_ID="${id}"`, [5, 95])),
  card('NodeName="cn-beijing.10.0.0.7",Hostname="exporter",UUID="GPU-c"', [5, 119]),
  card('hostname="overwritten",UUID="GPU-d",gpu="0"', [30, 48], [29.5, 45]),
  card('hostname="application",UUID="GPU-e",gpu="0"', [5, 31]),
  card('hostname="reset",UUID="GPU-f",gpu="0"', [120, 74], [90, 0]),
  card('UUID="GPU-nameless"', [5, 79]),
];

describeWith(PROMETHEUS_PROGRAMS, 'xidFaults, on a real Prometheus', () => {
  let server;
  beforeAll(async () => {
    server = await startPrometheus(BACKFILLS);
  });
  afterAll(() => server?.stop());
  const read = (options = {}, context = contextAt(NOW)) =>
    xidFaults({ url: server.url, ...options }).faultyCards(context);

  it('finds each card with a fatal code once, however its labels are spelt', async () => {
    const context = contextAt(NOW);
    expect((await read({}, context)).toSorted((a, b) => a.card.localeCompare(b.card))).toEqual([
      { node: 'old', card: 'GPU-a', index: 2, reason: 'XID 79', seenAt: NOW },
      { node: 'new', card: 'GPU-b', index: 0, reason: 'XID 95', seenAt: NOW },
      { node: 'cn-beijing.10.0.0.7', card: 'GPU-c', reason: 'XID 119', seenAt: NOW },
      { node: 'overwritten', card: 'GPU-d', index: 0, reason: 'XID 48', seenAt: ago(29.75) },
    ]);
    expect(context.notices).toMatchObject([{ code: 'xid-without-node' }]);
  });

  it('takes other codes, and a longer hold', async () => {
    expect((await read({ codes: [31, 74], forgetAfter: '2h' })).map(({ node }) => node)).toEqual([
      'reset',
      'application',
    ]);
  });

  it('tells healthy cards from no metrics at all', async () => {
    expect(await read({}, contextAt(ago(150)))).toEqual([]);
    await expect(read({}, contextAt(ago(600)))).rejects.toMatchObject({ code: 'not-found' });
  });
});
