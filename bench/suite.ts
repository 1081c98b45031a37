import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Findings } from '../packages/cli/src/findings/findings.js';

const BIN = 'packages/cli/dist/bin.js';
export const LEADS = ['10m', '30m'];

export const NO_TRACES = [
  ['To run the reference traces, set PRESCALE_REFERENCE_DIR to the folder that holds traces/.'],
];

/** A line of `traces/suite.json`. */
interface Entry {
  readonly name: string;
  readonly capacity: number;
  readonly warmupDays: number;
}

export interface Case {
  readonly name: string;
  readonly findings: Findings;
}

/** The reference traces, if they are at hand. */
export function readSuite(): { folder: string; entries: Entry[] } | undefined {
  const folder = process.env.PRESCALE_REFERENCE_DIR;
  if (!folder) return undefined;
  return { folder, entries: JSON.parse(readFileSync(resolve(folder, 'traces/suite.json'), 'utf8')) as Entry[] };
}

/** Backtests each reference trace at each lead with these flags, if the traces are at hand. */
export function backtestSuite(settings: string): Case[] | undefined {
  const suite = readSuite();
  if (!suite) return undefined;
  if (!existsSync(BIN)) throw new Error('Run npm run build first');
  return suite.entries.flatMap((entry) => LEADS.map((lead) => backtest(suite.folder, entry, lead, settings)));
}

function backtest(folder: string, { name, capacity, warmupDays }: Entry, lead: string, settings: string): Case {
  const flags = `--capacity ${capacity} --lead ${lead} --warmup ${warmupDays}d ${settings} --json`.split(' ');
  const args = [BIN, 'backtest', resolve(folder, `traces/${name}.csv`), ...flags];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 2 ** 26 });
  if (status !== 0) throw new Error(stderr);
  const findings = JSON.parse(stdout) as Findings;
  console.error(`${name} at ${lead}: we leave ${(100 * findings.prescale.unserved).toFixed(2)}% unserved`);
  return { name: `${name} at ${lead}`, findings };
}

export const geometricMean = (ratios: readonly number[]): number =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
