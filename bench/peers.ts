import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { PEERS } from '../packages/cli/src/compare/peers/index.js';
import type { Findings } from '../packages/cli/src/findings/findings.js';

const BIN = 'packages/cli/dist/bin.js';
const LEADS = ['10m', '30m'];
/** At a target of 1, all of our headroom comes from the forecast. */
const SETTINGS = '--min 1 --max 10000 --target-utilization 1 --quantile 0.95';

/** A line of `traces/suite.json`. */
interface Entry {
  readonly name: string;
  readonly capacity: number;
  readonly warmupDays: number;
}

interface Case {
  readonly name: string;
  readonly findings: Findings;
}

/** Each peer's GPU-hours over ours at equal service, on the reference traces: above 1, we are cheaper. */
export function benchPeers(): string[][] {
  const folder = process.env.PRESCALE_REFERENCE_DIR;
  if (!folder) return [['To compare with peers, set PRESCALE_REFERENCE_DIR to the folder that holds traces/.']];
  if (!existsSync(BIN)) throw new Error('Run npm run build first');
  const suite = JSON.parse(readFileSync(resolve(folder, 'traces/suite.json'), 'utf8')) as Entry[];
  const cases = suite.flatMap((entry) => LEADS.map((lead) => backtest(folder, entry, lead)));
  const columns = ['best', 'worst', 'lost', 'short'];
  return [
    ['Peer over prescale', 'alone', ...columns, 'as floor', ...columns, 'worst case alone'],
    ...PEERS.map(({ id, name }) => {
      const [alone, floor] = [ratiosOf(cases, id, 'prescale'), ratiosOf(cases, id, 'floor')];
      return [name, ...summarise(alone, cases.length), ...summarise(floor, cases.length), alone[0]?.name ?? ''];
    }),
  ];
}

function backtest(folder: string, { name, capacity, warmupDays }: Entry, lead: string): Case {
  const flags = `--capacity ${capacity} --lead ${lead} --warmup ${warmupDays}d ${SETTINGS} --json`.split(' ');
  const args = [BIN, 'backtest', resolve(folder, `traces/${name}.csv`), ...flags];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 26 });
  if (status !== 0) throw new Error(stderr);
  const findings = JSON.parse(stdout) as Findings;
  console.error(`${name} at ${lead}: we leave ${(100 * findings.prescale.unserved).toFixed(2)}% unserved`);
  return { name: `${name} at ${lead}`, findings };
}

/** Our worst case first. Those where the peer never serves as well as we do are left out. */
function ratiosOf(cases: readonly Case[], id: string, ours: 'prescale' | 'floor') {
  const ratios = cases.flatMap(({ name, findings }) => {
    const replicas = findings.curves.find((curve) => curve.id === id)!.replicasAt[ours];
    return replicas === null ? [] : [{ name, ratio: replicas / findings[ours].replicas }];
  });
  return ratios.sort((a, b) => a.ratio - b.ratio);
}

/** The geometric mean, the best and the worst, and the cases that we lose and that the peer falls short in. */
function summarise(sorted: readonly { ratio: number }[], cases: number): string[] {
  const ratios = sorted.map(({ ratio }) => ratio);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  const figures = [mean, ratios.at(-1), ratios[0]].map((ratio) => (ratio ? ratio.toFixed(2) : '-'));
  return [...figures, `${ratios.filter((ratio) => ratio < 1).length}`, `${cases - ratios.length}`];
}
