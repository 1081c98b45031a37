import type { BlendMemberReport } from '@prescale/core';
import { gapsInWords } from '../findings/describe.js';
import { type Findings, hasConfiguration, type Judged, type OfOneWorkload } from '../findings/findings.js';
import { listed, type Run } from '../findings/runs.js';
import { costOf, gpuHoursOf, missesInWords, perMonth } from '../text/costs.js';
import { figure, percent, plural, significant } from '../text/format.js';
import { table } from '../text/table.js';
import { wrap } from '../text/wrap.js';

export const WIDTH = 100;

/** A backtest for a terminal: the verdict, its runs, what to do, and then the `background`. `missing` heads the share of misses. */
export function formatJudged(
  findings: Judged,
  background: readonly (readonly string[])[],
  missing = 'unserved',
): string {
  const { verdict, runs, comparison, configuration, currency } = findings;
  const compared = listed(comparison).length;
  const rows = runsTable(['The same period', ...runs.map(({ name }) => name)], runs, currency, missing);
  const sections = [
    wrap(verdict.sentence, WIDTH),
    rows.slice(0, 1 + compared),
    comparison.plain
      ? []
      : ['That shows only how each behaves with the settings given, and not what either would save.'],
    verdict.steps.flatMap((step, i) => hanging(`${i + 1}. `, step)),
    verdict.notes.flatMap((note) => hanging('- ', note)),
    hasConfiguration(findings)
      ? [verdict.run ? 'To try it:' : 'To watch it meanwhile:', '', configuration.trimEnd()]
      : [],
    runs.length > compared ? [rows[0]!.replace('The same period', 'For background '), ...rows.slice(1 + compared)] : [],
    ...background,
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n')}\n`;
}

/** `names` are the first column, with its heading. */
export function runsTable(
  names: readonly string[],
  runs: readonly Run[],
  currency: string | undefined,
  missing: string,
): string[] {
  const [month, hasPrice] = [perMonth(runs[0]!), runs[0]!.cost !== undefined];
  const head = [...(hasPrice ? [`cost${month}`] : []), `GPU-hours${month}`, 'mean replicas', missing];
  const cellsOf = (run: Run): string[] => [
    ...(hasPrice ? [costOf(run, currency)!] : []),
    ...[gpuHoursOf(run), figure(run.replicas, 2), missesInWords(run.unserved)],
  ];
  return table([head, ...runs.map(cellsOf)].map((cells, i) => [names[i]!, ...cells]));
}

export function hanging(mark: string, text: string): string[] {
  return wrap(text, WIDTH - mark.length).map((line, i) => `${i === 0 ? mark : ' '.repeat(mark.length)}${line}`);
}

export function whatWasRead({ trace, period, warmup, lead, predictor, stages }: OfOneWorkload): string[] {
  const scored = warmup === '0s' ? 'with no warm-up' : `after a warm-up of ${warmup}`;
  return [
    `Read    ${trace.from} to ${trace.to}`,
    `        ${plural(trace.steps, 'step')} of ${trace.step}, ${gapsInWords(trace)}`,
    `Scored  from ${period.from}, ${scored}; lead ${lead}, predictor ${predictor}`,
    ...(stages ? [`Stages  ${stages.join(', ')}`] : []),
  ];
}

/** A backtest against a capacity. */
export function formatSummary(findings: Findings): string {
  const { members, predictor } = findings;
  return formatJudged(findings, [members ? membersTable(predictor, members) : [], whatWasRead(findings)]);
}

function membersTable(predictor: string, members: readonly BlendMemberReport[]): string[] {
  const rows = members.map(({ name, status, weight, error }) => [
    status === 'active' ? name : `${name} (${status})`,
    percent(weight),
    error === undefined ? '' : `${significant(error)}`,
  ]);
  return table([[`In ${predictor} at the end`, 'weight', 'recent error'], ...rows]);
}
