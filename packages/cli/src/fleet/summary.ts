import { hanging, WIDTH } from '../backtest/summary.js';
import type { Run } from '../findings/runs.js';
import { costOf, gpuHoursOf, missesInWords, perMonth } from '../text/costs.js';
import { table } from '../text/table.js';
import { wrap } from '../text/wrap.js';
import type { FleetFindings } from './findings.js';
import { linesOf } from './lines.js';
import { leftOutInWords } from './words.js';

/** A backtest of several workloads, for a terminal. */
export function formatFleet(findings: FleetFindings): string {
  const { verdict, rows, leftOut, configuration, assumptions, period, warmup } = findings;
  const bullets = (lines: readonly string[]): string[] => lines.flatMap((line) => hanging('- ', line));
  const sections = [
    wrap(verdict.sentence, WIDTH),
    rows.length > 0 ? totalsTable(findings) : [],
    leftOut.length > 0 ? ['Left out:', ...bullets(leftOut.map(leftOutInWords))] : [],
    verdict.steps.flatMap((step, i) => hanging(`${i + 1}. `, step)),
    bullets(verdict.notes),
    configuration ? ['To try it:', '', configuration.trimEnd()] : [],
    rows.length > 0
      ? [
          `Scored from ${period.from} to ${period.to}, after a warm-up of ${warmup}. It is assumed that:`,
          ...bullets(assumptions),
        ]
      : [],
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n')}\n`;
}

function totalsTable(findings: FleetFindings): string[] {
  const { runs, currency } = findings;
  const cellsOf = (side: Run | number): string[] =>
    typeof side === 'number'
      ? ['', missesInWords(side)]
      : [costOf(side, currency) ?? gpuHoursOf(side), missesInWords(side.unserved)];
  const lines = linesOf(findings);
  const unit = `${runs[0]!.cost === undefined ? 'GPU-hours' : 'Cost'}${perMonth(runs[0]!)}`;
  return table([
    [unit, 'today', 'unserved', 'proposed', 'unserved'],
    ...lines.map(({ name, sides }) => [typeof sides[0] === 'number' ? `  ${name}` : name, ...sides.flatMap(cellsOf)]),
  ]).map((line, i) => `${line}   ${lines[i - 1]?.remark ?? ''}`.trimEnd());
}
