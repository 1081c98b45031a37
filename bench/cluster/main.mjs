// `npm run bench:cluster -- 1000 60`: `prescale run` with so many workloads, for so many minutes, against a real API
// server and etcd. It needs Linux, and `node test/programs/install.mjs`.
import { execFile, spawn } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { fileStore } from '@prescale/backends/file';
import { clusterStore } from '@prescale/backends/kubernetes';
import { createContext } from '@prescale/core/testing';
import { table } from '../../packages/cli/src/text/table.js';
import { startCluster } from '../../test/programs/cluster.fixture.js';
import { createScope, freePorts } from '../../test/programs/process.fixture.js';
import { forEach, placeOf, populate } from './populate.mjs';
import { startStandIn } from './prometheus.mjs';

const BIN = 'packages/cli/dist/bin.js';
const [SCRAPES, SCRAPE_EVERY_MS] = [4, 30_000];
const [count = 1000, minutes = 60] = process.argv.slice(2).map(Number);
const { folder, keep, stop } = createScope();

const sumOf = (metrics, line) => [...metrics.matchAll(line)].reduce((sum, [, value]) => sum + Number(value), 0);
const READS =
  /^apiserver_request_total\{(?=.*verb="(?:GET|LIST)")(?=.*resource="(?:pods|deployments|horizontalpodautoscalers|configmaps)").*\} (.*)$/gm;

function configFile(name, config) {
  writeFileSync(join(folder, name), JSON.stringify(config));
  return join(folder, name);
}

async function startCopy(config) {
  const [port] = await freePorts(1);
  const child = spawn(process.execPath, [BIN, 'run', config, `--listen=127.0.0.1:${port}`], { stdio: 'ignore' });
  const copy = keep({ stop: () => void child.kill('SIGKILL') });
  const ofProcess = (name) => readFileSync(`/proc/${child.pid}/${name}`, 'utf8');
  return {
    ...copy,
    // In hundredths, in the fields 14 and 15.
    cpuSeconds: () =>
      ofProcess('stat')
        .split(' ')
        .slice(13, 15)
        .reduce((sum, ticks) => sum + ticks / 100, 0),
    peakMb: () => (1024 * /VmHWM:\s*(\d+)/.exec(ofProcess('status'))[1]) / 1e6,
    scrape: async () => (await fetch(`http://127.0.0.1:${port}/metrics`)).text(),
    /** Waits until it runs so many workloads, of which `isSo` holds. */
    async until(many, isSo) {
      for (; child.exitCode === null; await sleep(2000)) {
        const status = await fetch(`http://127.0.0.1:${port}/status`).then(
          (reply) => reply.json(),
          () => undefined,
        );
        if (status?.workloads.filter((one) => one.owned && isSo(one)).length >= many) return;
      }
      throw new Error(`prescale run ${config} has ended`);
    },
  };
}
const hasDecided = ({ decision }) => decision !== undefined;
const hasForecast = ({ demands }) => demands?.demand?.predictor !== undefined && !demands.demand.fallback;

try {
  const [cluster, prometheus] = [keep(await startCluster({ withControllers: false })), keep(await startStandIn())];
  process.env.KUBECONFIG = cluster.kubeconfig;
  console.error('Creating the objects');
  await populate(cluster.kube, count);

  // The demand never needs more than the HPAs' minimum, so that a round changes nothing.
  const demand = { prometheus: { url: prometheus.url, query: 'sum(rate(requests_total[2m]))' } };
  const workloads = Array.from({ length: count }, (_, i) => ({
    ...{ name: placeOf(i).name, demand, capacityPerReplica: 1000, goal: '1%', maxReplicas: 50 },
    backend: { hpa: placeOf(i) },
  }));
  console.error('Learning 28 days once, for all the snapshots');
  const state = join(folder, 'state');
  await promisify(execFile)(process.execPath, [
    BIN,
    'run',
    configFile('one.yaml', { workloads: [workloads[0]] }),
    '--once',
    `--state=${state}`,
  ]);
  const snapshot = await fileStore({ folder: state }).load(workloads[0].name, createContext());
  const inCluster = { namespace: 'default' };
  const store = clusterStore(inCluster);
  // Twice, so that each has its changes beside it, as in an installation that has been running.
  await forEach(2 * count, (i) => store.save(workloads[i % count].name, snapshot, createContext()));

  const config = configFile('all.yaml', {
    ownership: { leases: inCluster },
    store: { clusterStore: inCluster },
    workloads,
  });
  const first = await startCopy(config);
  console.error('Starting one copy');
  await first.until(count, hasForecast);
  await sleep(60_000);
  const counters = async () => [
    first.cpuSeconds(),
    sumOf(await cluster.kube.get('/metrics'), READS),
    sumOf(
      await (await fetch(`${cluster.etcdUrl}/metrics`)).text(),
      /^etcd_debugging_mvcc_total_put_size_in_bytes (.*)$/gm,
    ),
  ];
  console.error(`Measuring for ${minutes} minutes`);
  const before = await counters();
  await sleep(minutes * 60_000);
  const [cpu, reads, written] = (await counters()).map((value, i) => (value - before[i]) / minutes);
  const unscrapedMb = first.peakMb();
  let scrapeCpu = 0;
  for (let i = 0; i < SCRAPES; i++) {
    const before = first.cpuSeconds();
    await first.scrape();
    scrapeCpu += (first.cpuSeconds() - before) / SCRAPES;
    await sleep(SCRAPE_EVERY_MS);
  }
  const peakMb = first.peakMb();

  console.error('Starting a second copy, and killing the first');
  const second = await startCopy(config);
  await second.until(Math.floor(count / 2), hasForecast);
  first.stop();
  const killedAt = performance.now();
  const secondsUntil = async (isSo) => (await second.until(count, isSo), (performance.now() - killedAt) / 1000);
  const rows = [
    ['CPU a round, s', cpu],
    ['CPU a scrape of /metrics, s', scrapeCpu],
    ['Peak memory, MB', unscrapedMb],
    ['And after a few scrapes, MB', peakMb],
    ['Kubernetes reads a round, apart from Leases', reads],
    ['Written to etcd in an hour, MB', (60 * written) / 1e6],
    ['After a copy is killed, until all decide, s', await secondsUntil(hasDecided)],
    ['And until all have their forecast, s', await secondsUntil(hasForecast)],
  ];
  console.log(table([[`${count} workloads`, ''], ...rows.map(([name, value]) => [name, value.toFixed(1)])]).join('\n'));
} finally {
  await stop();
}
