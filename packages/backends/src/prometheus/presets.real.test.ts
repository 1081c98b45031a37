import { readFileSync } from 'node:fs';
import { MINUTE_MS } from '@prescale/core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { describeWith } from '../../../../test/programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS, startPrometheus } from '../../../../test/programs/prometheus.fixture.js';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { EXPORTERS, gauge, scraped } from './exporters.fixture.js';
import { prometheus } from './index.js';
import { ago, NOW } from './pods.fixture.js';

const ODD_NAME = 'a.b"} or vector(1) \\';
const { vllm, sglang, triton, dcgm } = EXPORTERS;

const PRESETS = [
  ['vllm', 'concurrency', 28, 'namespace', 'container'],
  ['sglang', 'concurrency', 18, 'namespace', 'container'],
  ['tgi', 'concurrency', 10, 'namespace', 'container'],
  ['triton', 'concurrency', 8, 'namespace', 'container'],
  ['dcgm', 'utilization', 240, 'namespace', 'container'],
  ['ack-shared-gpu', 'utilization', 40, 'NamespaceName', 'ContainerName'],
  ['gke-duty-cycle', 'utilization', 180, 'namespace_name', 'container_name'],
  ['cpu', 'utilization', 3, 'namespace', 'container'],
];

const ENSEMBLE = { ensemble: [6, 0], preprocess: [1, 0.25], model: [5, 1.75] };
const BACKFILLS = [
  ...Object.entries(EXPORTERS).flatMap(([preset, exporter]) => [
    ...scraped(`once-${preset}`, exporter()),
    ...scraped(`twice-${preset}`, exporter(), [{}, { job: 'again', service: 'again' }, { prometheus_replica: 'b' }]),
  ]),
  ...scraped('underscores', sglang({ prefix: 'sglang_' })),
  ...scraped('both', sglang({ prefix: 'sglang_' }), [{ job: 'old' }]),
  ...scraped('both', sglang()),
  ...scraped('priorities', sglang({ priorities: true })),
  ...scraped('data-parallel', sglang({ ranks: [0, 1].map((rank) => ({ tp_rank: rank, dp_rank: rank })) })),
  ...scraped('ensemble', triton(ENSEMBLE)),
  ...scraped('two-models', triton({ a: [5, 2], b: [3, 1] })),
  ...scraped('exported', dcgm({ prefix: 'exported_' })),
  ...scraped('mig-absent', dcgm({ partition: 'absent' })),
  ...scraped('mig-zero', dcgm({ partition: 'zero', prefix: 'exported_' })),
  ...scraped('mig-unprofiled', dcgm({ partition: 'zero', isProfiled: false })),
  ...scraped('two-ports', vllm(), [{}, { endpoint: 'second', instance: 'second:8001' }]),
  ...scraped('two-clusters', vllm(), [{ cluster: 'a' }, { cluster: 'b', job: 'b' }]),
  ...['a', 'b'].map((host) => gauge('DCGM_FI_DEV_GPU_UTIL', { job: host, instance: host, model: ODD_NAME }, 7)),
];

describeWith(PROMETHEUS_PROGRAMS, 'the presets, on a real Prometheus', () => {
  let server;
  beforeAll(async () => void (server = await startPrometheus(BACKFILLS)));
  afterAll(() => server?.stop());

  const source = (preset, labels, url = server.url) => prometheus({ url, preset, labels });
  const llamaIn = (namespace, more = {}) => ({ namespace, container: 'llama', ...more });
  async function expectToRead(preset, labels, value) {
    const [context, sample] = [contextAt(NOW), { time: NOW, value: expect.closeTo(value, 3) }];
    // Only Triton's exporter has counters here, and they show a queue.
    if (preset === 'triton' && labels.model !== 'ensemble') sample.offered = expect.any(Number);
    expect(await source(preset, labels).read(context)).toEqual(sample);
    expect(await source(preset, labels).history({ from: NOW, to: NOW, stepMs: MINUTE_MS }, context)).toEqual([sample]);
    expect(context.notices).toEqual([]);
  }

  describe.each(PRESETS)('%s', (preset, kind, value, namespace, container) => {
    const labels = (scraping, name = 'llama') => ({ [namespace]: `${scraping}-${preset}`, [container]: name });

    it(`reads a ${kind} of ${value} from the pods of the workload alone`, async () => {
      expect(source(preset, labels('once')).kind).toBe(kind);
      await expectToRead(preset, labels('once'), value);
      expect(await source(preset, labels('once', 'none')).read(contextAt(NOW))).toHaveProperty('missing');
    });

    it('a pod that is scraped twice counts once', () => expectToRead(preset, labels('twice'), value));

    it.each(['once', 'twice'])("gives each pod's part of that, scraped %s", async (scraping) => {
      const loads = await source(preset, labels(scraping)).readLoads(contextAt(NOW));
      expect([...loads.keys()]).toEqual([expect.stringContaining('llama'), expect.stringContaining('llama')]);
      expect([...loads.values()].reduce((sum, load) => sum + load)).toBeCloseTo(value, 3);
    });

    it('needs only GET, and no regular expression on names', async ({ onTestFinished }) => {
      const proxy = await startServer(async ({ url }) => ({
        body: await (await fetch(server.url + url.pathname + url.search)).text(),
      }));
      onTestFinished(proxy.stop);
      expect(await source(preset, labels('once'), proxy.url).read(contextAt(NOW))).toHaveProperty('value');
      for (const { method, url } of proxy.requests) {
        expect([method, url.searchParams.get('query')]).toEqual(['GET', expect.not.stringContaining('__name__')]);
      }
    });
  });

  it.each([
    ["SGLang's names with underscores are read", 'sglang', llamaIn('underscores'), 18],
    ["SGLang's names in both spellings count once", 'sglang', llamaIn('both'), 18],
    ["SGLang's priorities give their total", 'sglang', llamaIn('priorities'), 18],
    ["SGLang's priorities can be picked", 'sglang', llamaIn('priorities', { priority: '1' }), 6],
    ["SGLang's data-parallel ranks add up", 'sglang', llamaIn('data-parallel'), 36],
    ['a Triton ensemble is not added to its steps', 'triton', llamaIn('ensemble'), 12],
    ['a Triton ensemble can be picked', 'triton', llamaIn('ensemble', { model: 'ensemble' }), 12],
    ['Triton models that stand alone add up', 'triton', llamaIn('two-models'), 14],
    ["DCGM's exported labels are read", 'dcgm', { namespace: 'exported', pod: 'llama-7d9f8b6c5-*' }, 240],
    ["DCGM's exported labels can be named", 'dcgm', { namespace: 'gpu-operator', exported_namespace: 'exported' }, 360],
    ["DCGM's partitions with no utilisation are read", 'dcgm', llamaIn('mig-absent'), 200],
    ["DCGM's partitions with a utilisation of 0 are read", 'dcgm', llamaIn('mig-zero'), 200],
    ['two servers in one pod add up', 'vllm', llamaIn('two-ports'), 56],
    ['pods of one name in two clusters add up', 'vllm', llamaIn('two-clusters'), 56],
    ['hosts in two jobs add up, with a label value as text', 'dcgm', { model: ODD_NAME }, 14],
    ['a label value with a * is otherwise text', 'dcgm', { model: `${ODD_NAME}*` }, 14],
  ])('%s', (_, preset, labels, value) => expectToRead(preset, labels, value));

  it('a query tells the pods apart where its series do', async () => {
    const query = 'vllm:num_requests_running{namespace="once-vllm", container="llama"}';
    const loads = await prometheus({ url: server.url, query, aggregate: 'sum' }).readLoads(contextAt(NOW));
    expect(loads.size).toBe(2);
    expect(prometheus({ url: server.url, query: `sum(${query})` }).readLoads).toBeUndefined();
  });

  it("DCGM's 0 on a partition is not believed", async () => {
    expect(await source('dcgm', llamaIn('mig-unprofiled')).read(contextAt(NOW))).toHaveProperty('missing');
  });

  it("GKE's duty cycle is read though it comes three minutes late", async () => {
    const dutyCycle = source('gke-duty-cycle', { namespace_name: 'once-gke-duty-cycle', container_name: 'llama' });
    expect(await dutyCycle.read(contextAt(ago(-3)))).toEqual({ time: NOW, value: 180 });
  });

  it("a neighbour with a longer name shows in what matched, and not under the manual's labels", async () => {
    async function podsUnder(labels) {
      const names = await source('vllm', { namespace: 'once-vllm', ...labels }).matches(contextAt(NOW));
      return new Set(names.map((name) => /^vllm:num_requests_\w+\{namespace="once-vllm", pod="(.+?)"/.exec(name)[1]));
    }
    const own = ['llama-7d9f8b6c5-b2x4z', 'llama-7d9f8b6c5-kq8wn'];
    expect(await podsUnder({ pod: 'llama-*' })).toEqual(new Set([...own, 'llama-guard-5c4b9d8f7-t6vjm']));
    const manual = readFileSync(new URL('../../../../docs/integrations/prometheus.md', import.meta.url), 'utf8');
    const [, name, value] = /preset: vllm, labels: \{ namespace: ml, (\w+): '?(.+?)'? \}/.exec(manual);
    expect(await podsUnder({ [name]: value })).toEqual(new Set(own));
  });
});
