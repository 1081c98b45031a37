import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { figure } from '../packages/cli/src/text/format.js';
import type { Form } from './reading-probe.js';

const PROBE = fileURLToPath(new URL('reading-probe.js', import.meta.url));
const CASES: [name: string, form: Form, rows: number][] = [
  ['series, CSV', 'series', 86_400],
  ['log, CSV', 'csvLog', 1_000_000],
  ['log, JSON Lines', 'jsonLog', 1_000_000],
];

function measure(form: Form, rows: number): { ms: number; mb: number; steps: number } {
  return JSON.parse(execFileSync(process.execPath, [PROBE, form, `${rows}`], { encoding: 'utf8' }));
}

/** The processor time and peak memory of reading a file, and one with ten times its rows. Logs span 60 days. */
export function benchReading(): string[][] {
  const results = CASES.flatMap(([name, form, fewer]) => {
    const both = [fewer, 10 * fewer].map((rows) => ({ rows, ...measure(form, rows) }));
    return both.map(({ rows, steps, ms, mb }) => [
      name,
      figure(rows),
      figure(steps),
      `${figure(ms / 1000, 1)} s`,
      `${figure(ms / both[0]!.ms, 1)}x`,
      `${figure(mb)} MB`,
    ]);
  });
  return [['reading', 'rows', 'steps', 'processor time', 'against the fewer', 'peak memory'], ...results];
}
