import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Probes } from './probe.js';
import { warmSnapshot } from './warm-snapshot.js';
import { measureWrites } from './writes.js';

const whole = (...figures: number[]): string[] => figures.map((figure) => figure.toFixed(0));

/** Time and memory of a controller at each size. */
export async function benchScale(sizes = [100, 300, 1000]): Promise<string[][]> {
  const snapshot = await warmSnapshot();
  const rows = sizes.map((size) => {
    const { meanMs, worstMs, refits, runningMb, stoppedMb, startS } = probe('rounds', snapshot, size);
    return whole(size, meanMs, worstMs, refits, runningMb, stoppedMb, startS);
  });
  const heads = ['mean round, ms', 'worst round, ms', 'refits', 'peak MB', 'with the stop, MB', 'all restored, s'];
  return [['Workloads, for six hours', ...heads], ...rows];
}

/** Whether memory stays flat. */
export async function benchMonth([size = 10]: number[] = []): Promise<string[][]> {
  const readings = probe('month', await warmSnapshot(), size, ['--expose-gc']);
  const rows = readings.map(({ day, usedMb, residentMb }) => [`day ${day}`, usedMb.toFixed(1), residentMb.toFixed(0)]);
  return [[`${size} workloads, for a month`, 'in use, MB', 'resident, MB'], ...rows];
}

/** What a goal's ladder holds. */
export function benchGoalMemory([size = 50]: number[] = []): string[][] {
  const addedKb = probe('goal', new Uint8Array(), size, ['--expose-gc']);
  return [
    [`${size} workloads, after a day`, 'kB each'],
    ['added by a goal', addedKb.toFixed(1)],
  ];
}

/** What a start costs, and what it asks of the source and the backend. */
export async function benchStart(sizes = [300]): Promise<string[][]> {
  const snapshot = await warmSnapshot();
  const rows = sizes.flatMap((size) =>
    (['fromHistory', 'fromSnapshot'] as const).map((name) => {
      const { eachMs, decidedS, warmS, mostLoads, reads, calls, peakMb } = probe(name, snapshot, size);
      const title = `${size} from ${name === 'fromHistory' ? 'histories' : 'snapshots'}`;
      return [title, ...whole(eachMs, decidedS, warmS, mostLoads, reads, calls, peakMb)];
    }),
  );
  const heads = ['ms each', 'all decided, s', 'all forecast, s', 'loads at once', 'source/s', 'backend/s', 'peak MB'];
  return [['A start', ...heads], ...rows];
}

/** How soon a copy that runs half of the workloads has the other half going, once it is given them. */
export async function benchTakeover(sizes = [1000]): Promise<string[][]> {
  const snapshot = await warmSnapshot('1%');
  const rows = sizes.map((size) => {
    const { eachMs, decidedS, warmS, peakMb } = probe('takeover', snapshot, size);
    return whole(size, eachMs, decidedS, warmS, peakMb);
  });
  return [
    ['Workloads, of which half are taken over', 'ms each', 'all decided, s', 'all forecast, s', 'peak MB'],
    ...rows,
  ];
}

/** What the cluster store asks of the API server, for a thousand workloads. */
export async function benchWrites(): Promise<string[][]> {
  const rows = [];
  for (const lead of ['10m', '20m', '45m'] as const) {
    const { bytes, wholeBytes, reads, writes } = await measureWrites(lead);
    rows.push([`lead ${lead}`, ...whole(bytes / 1000, wholeBytes / 1000, (1000 * writes) / 60, (1000 * reads) / 60)]);
  }
  return [['1,000 workloads', 'MB an hour', 'if saved whole', 'writes a minute', 'reads a minute'], ...rows];
}

function probe<Name extends keyof Probes>(name: Name, snapshot: Uint8Array, size: number, flags: string[] = []) {
  const script = fileURLToPath(new URL('scale/probe.js', import.meta.url));
  const output = execFileSync(process.execPath, [...flags, script, name, `${size}`], { input: snapshot });
  return JSON.parse(output.toString()) as Awaited<ReturnType<Probes[Name]>>;
}
