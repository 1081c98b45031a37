import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { prometheus } from '@prescale/backends/prometheus';
import { type Context, DAY_MS, MINUTE_MS } from '@prescale/core';
import { figure } from '../packages/cli/src/text/format.js';
import { dayOfScrapes, FEWEST_PODS, MOST_PODS, SCRAPE_MS } from './vllm-recording.js';

const DAYS = 28;
/** No bucket is read from before the last week. */
const DAYS_WITH_BUCKETS = 8;
const LIMITS = { firstToken: 2000, perToken: 50 };

interface Catalog {
  findProgram(name: string): string;
  describeAbsent(names: string[]): string | undefined;
}

/** How long a vLLM workload's 28 days take to load from a real Prometheus. */
export async function benchServerHistory(): Promise<string[][]> {
  const catalog = (await import(pathToFileURL('test/programs/catalog.mjs').href)) as Catalog;
  const absent = catalog.describeAbsent(['prometheus', 'promtool']);
  if (absent) return [[absent]];

  const folder = mkdtempSync(join(tmpdir(), 'prescale-bench-'));
  try {
    const end = (Math.floor(Date.now() / DAY_MS) - 1) * DAY_MS;
    await record(catalog.findProgram('promtool'), folder, end);
    return await withPrometheus(catalog.findProgram('prometheus'), folder, (url) => load(url, end - MINUTE_MS));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function record(promtool: string, folder: string, end: number): Promise<void> {
  for (let day = DAYS; day > 0; day--) {
    await writeFile(join(folder, 'day.txt'), dayOfScrapes(end - day * DAY_MS, day <= DAYS_WITH_BUCKETS));
    const backfill = 'tsdb create-blocks-from --max-block-duration=1000h openmetrics day.txt data';
    execFileSync(promtool, backfill.split(' '), { cwd: folder, stdio: 'pipe' });
  }
}

async function withPrometheus<T>(program: string, folder: string, use: (url: string) => Promise<T>): Promise<T> {
  const address = `127.0.0.1:${await freePort()}`;
  writeFileSync(join(folder, 'prometheus.yml'), 'global: {}');
  const flags = [
    '--config.file=prometheus.yml',
    '--storage.tsdb.path=data',
    '--storage.tsdb.retention.time=1y',
    '--storage.tsdb.max-block-duration=2h', // So that it does not merge the days while it is timed.
    `--web.listen-address=${address}`,
  ];
  const server = spawn(program, flags, { cwd: folder, stdio: 'ignore' });
  const exited = once(server, 'exit');
  try {
    while (!(await fetch(`http://${address}/-/ready`).catch(() => undefined))?.ok) {
      if (server.exitCode !== null) throw new Error(`Prometheus ended with ${server.exitCode}`);
      await sleep(100);
    }
    return await use(`http://${address}`);
  } finally {
    server.kill();
    await exited;
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function load(url: string, now: number): Promise<string[][]> {
  const source = prometheus({ url, preset: 'vllm', labels: { model_name: 'llama' } });
  const range = { from: now - DAYS * DAY_MS + MINUTE_MS, to: now, stepMs: MINUTE_MS };
  const context: Context = { now, signal: new AbortController().signal, emit: ({ message }) => console.error(message) };
  const arrivals = () => source.arrivals!.history!(range, context);
  const reports = () => source.serverHistory!(LIMITS, range, context);
  const loads: Record<string, () => Promise<unknown[]>> = {
    'an objective: arrivals, then reports': async () => [...(await arrivals()), ...(await reports())],
    'capacityPerReplica: running plus waiting': () => source.history!(range, context),
  };

  const rows = [
    [`${DAYS} days of ${FEWEST_PODS} to ${MOST_PODS} pods, scraped every ${SCRAPE_MS / 1000} s`, 'values', 'time'],
  ];
  for (const [name, run] of Object.entries(loads)) {
    const start = performance.now();
    const { length } = await run();
    rows.push([name, figure(length), `${figure((performance.now() - start) / 1000, 1)} s`]);
  }
  return rows;
}
