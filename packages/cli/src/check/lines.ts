import { plural } from '../text/format.js';
import type { Paint } from '../text/paint.js';
import type { Owner, Result } from './probe.js';

const STYLES = { ok: 'green', warning: 'yellow', failed: 'red' } as const;
const LABELS = { info: 'note', warning: 'warning', error: 'error' } as const;
const STATUS_WIDTH = 'warning'.length;

export function headingOf({ workload, pool }: Owner): string {
  return oneLine(workload !== undefined ? `workload ${workload}` : pool !== undefined ? `pool ${pool}` : 'controller');
}

/** A line for the part, and one under it for each notice. */
export function linesOf({ status, part, summary, notices }: Result, paint: Paint): string[] {
  return [
    `  ${paint(STYLES[status], status.padEnd(STATUS_WIDTH))}  ${oneLine(summary ? `${part}: ${summary}` : part)}`,
    ...notices.map(({ level, message }) => `${' '.repeat(STATUS_WIDTH + 6)}${LABELS[level]}: ${oneLine(message)}`),
  ];
}

export function verdictOf(results: readonly Result[]): string {
  const levels = results.flatMap(({ notices }) => notices.map(({ level }) => level));
  const count = (level: string): number => levels.filter((one) => one === level).length;
  const [errors, warnings] = [count('error'), count('warning')];
  const found = errors + warnings === 0 ? 'All is well' : `${plural(errors, 'error')}, ${plural(warnings, 'warning')}`;
  return `${found}. Nothing was changed.`;
}

/** A server's words must not steer the terminal. */
const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, ' ');
