import { gapsInWords } from '../../findings/describe.js';
import type { LatencyFindings, Run } from '../../latency/findings.js';
import { engineInWords, fitInWords, fitRows, goalInWords } from '../../latency/words.js';
import { missesInWords, objectiveInWords, sumInWords } from '../../latency/words.js';
import { figure, plural } from '../../text/format.js';
import { table } from '../../text/table.js';
import { wrap } from '../../text/wrap.js';

const WIDTH = 100;
const COMPARED = 3;

/** The findings for a terminal, with the verdict first. */
export function formatLatencySummary(findings: LatencyFindings): string {
  const { verdict, configuration } = findings;
  const sections = [
    wrap(verdict.sentence, WIDTH),
    verdict.steps.flatMap((step, i) => hanging(`${i + 1}. `, step)),
    verdict.notes.flatMap((note) => hanging('- ', note)),
    runsTable(findings),
    fitTable(findings),
    whatWasRead(findings),
    [
      verdict.run === findings.comparison.ours ? 'To try it:' : 'To watch prescale all the same:',
      '',
      configuration.trimEnd(),
    ],
  ];
  return `${sections.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n')}\n`;
}

function hanging(mark: string, text: string): string[] {
  return wrap(text, WIDTH - mark.length).map((line, i) => `${i === 0 ? mark : ' '.repeat(mark.length)}${line}`);
}

function runsTable({ runs }: LatencyFindings): string[] {
  const rowOf = ({ name, gpuHours, cost, replicas, missed }: Run): string[] => [
    name,
    sumInWords(gpuHours),
    ...(cost === undefined ? [] : [sumInWords(cost)]),
    figure(replicas, 2),
    missesInWords(missed),
  ];
  const head = ['Played on the same requests', 'GPU-hours', ...(runs[0]!.cost === undefined ? [] : ['cost'])];
  const lines = table([[...head, 'mean replicas', 'missed'], ...runs.map(rowOf)]);
  return lines.toSpliced(1 + COMPARED, 0, '');
}

function fitTable({ fit }: LatencyFindings): string[] {
  if (!fit) return [];
  const rows = table([['With the replicas that you ran', 'recorded', 'replayed', 'error'], ...fitRows(fit)]);
  return [...rows.map((line) => line.trimEnd()), ...wrap(fitInWords(fit), WIDTH)];
}

function whatWasRead({ trace, period, objective, goal, engine, lead, predictor, stages }: LatencyFindings): string[] {
  return [
    `Read    ${trace.from} to ${trace.to}`,
    `        ${plural(trace.steps, 'step')} of ${trace.step}, ${gapsInWords(trace)}`,
    `Scored  from ${period.from}; lead ${lead}, predictor ${predictor}`,
    `Owed    ${objectiveInWords(objective)}, for all but ${goalInWords(goal)} of requests`,
    ...hanging('Engine  ', engineInWords(engine)),
    ...(stages ? [`Stages  ${stages.join(', ')}`] : []),
  ];
}
