import { HOUR_MS, MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { xidFaults } from './index.js';

const NOW = (Math.floor(Date.now() / HOUR_MS) - 24) * HOUR_MS;
const ago = (minutes) => NOW - minutes * MINUTE_MS;

/** A card that shows each code from so many minutes ago. */
const card = (labels, ...codes) => ({
  series: `DCGM_FI_DEV_XID_ERRORS{${labels}}`,
  from: ago(400),
  to: NOW,
  stepMs: 30_000,
  valueAt: (time) => codes.findLast(([minutes]) => time >= ago(minutes))?.[1] ?? 0,
});

const steady = (series, value, from, to) => ({
  series,
  from: ago(from),
  to: ago(to),
  stepMs: 30_000,
  valueAt: () => value,
});
const xid = (labels, code, from, to) => steady(`DCGM_FI_DEV_XID_ERRORS{${labels},err_code="${code}"}`, code, from, to);

// These are two days earlier than the rest.
const EARLIER = 2880;
const at = (minutesAgo) => EARLIER + minutesAgo;
const EARLIER_BACKFILLS = [
  xid('Hostname="recovered",UUID="GPU-g"', 119, at(300), at(0)),
  xid('Hostname="new-pod",UUID="GPU-h",pod="a"', 119, at(300), at(20)),
  xid('Hostname="new-pod",UUID="GPU-h",pod="b"', 119, at(20), at(0)),
  {
    ...xid('Hostname="unscraped",UUID="GPU-i"', 119, at(300), at(0)),
    valueAt: (time) => (time > ago(at(70)) && time < ago(at(40)) ? undefined : 119),
  },
  {
    ...xid('Hostname="relapsed",UUID="GPU-j"', 119, at(300), at(0)),
    valueAt: (time) => (time > ago(at(30)) && time < ago(at(10)) ? 0 : 119),
  },
  xid('Hostname="off-the-bus",UUID="GPU-k"', 79, at(300), at(0)),
  steady('DCGM_FI_DEV_GPU_TEMP{Hostname="off-the-bus",UUID="GPU-beside"}', 40, at(300), at(0)),
  steady('DCGM_FI_DEV_GPU_TEMP{Hostname="recovered",UUID="GPU-g"}', 40, at(300), at(0)),
  ...[123, 140].map((code) => xid(`Hostname="code-${code}",UUID="GPU-${code}"`, code, at(5), at(0))),
  xid('Hostname="hidden",UUID="GPU-l"', 45, at(30), at(0)),
  steady('DCGM_EXP_XID_ERRORS_COUNT{Hostname="hidden",UUID="GPU-l",xid="48"}', 1, at(30), at(25)),
];

const BACKFILLS = [
  ...EARLIER_BACKFILLS,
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

  const faultsEarlier = async (minutesAgo = 0) =>
    Object.fromEntries((await read({}, contextAt(ago(at(minutesAgo))))).map(({ node, reason }) => [node, reason]));

  it('a recovered card comes back, though its gauge keeps the code', async () => {
    expect(await faultsEarlier(250)).toHaveProperty('recovered', 'XID 119');
    const nodes = Object.keys(await faultsEarlier());
    expect(nodes.filter((node) => ['recovered', 'new-pod', 'unscraped'].includes(node))).toEqual([]);
  });

  it('a card stays faulty while it gives no readings, and is so again when its code returns', async () => {
    expect(await faultsEarlier()).toMatchObject({ 'off-the-bus': 'XID 79', relapsed: 'XID 119' });
  });

  it('the codes 123 and 140 count, and so does one that the gauge never showed', async () => {
    expect(await faultsEarlier()).toMatchObject({ 'code-123': 'XID 123', 'code-140': 'XID 140', hidden: 'XID 48' });
  });

  async function behindProxy(change) {
    const proxy = await startServer(async ({ url }) => {
      const answer = await fetch(server.url + url.pathname + url.search);
      return change(await answer.json(), url.searchParams.get('query'));
    });
    onTestFinished(proxy.stop);
    return { url: proxy.url };
  }

  it('no regular expression on names is sent, as a managed Prometheus refuses one', async () => {
    const managed = await behindProxy((body, query) => (/__name__\s*[=!]~/.test(query) ? { status: 400 } : { body }));
    expect(await read(managed)).toHaveLength(4);
  });

  it('does not take a partial answer for good health, nor an annotation for a partial answer', async () => {
    const readWith = async (more) =>
      read(await behindProxy((body) => ({ body: { ...body, ...more } })), contextAt(ago(150)));
    await expect(readWith({ isPartial: true })).rejects.toMatchObject({ code: 'unavailable' });
    expect(await readWith({ warnings: ['PromQL info: a remark'] })).toEqual([]);
  });

  it('tells healthy cards from no metrics at all', async () => {
    expect(await read({}, contextAt(ago(150)))).toEqual([]);
    await expect(read({}, contextAt(ago(600)))).rejects.toMatchObject({ code: 'not-found' });
  });
});
