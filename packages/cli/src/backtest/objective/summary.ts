import { goalInWords } from '../../text/costs.js';
import type { LatencyFindings } from '../../latency/findings.js';
import { engineInWords, fitInWords, fitRows, objectiveInWords } from '../../latency/words.js';
import { table } from '../../text/table.js';
import { wrap } from '../../text/wrap.js';
import { formatJudged, hanging, whatWasRead, WIDTH } from '../summary.js';

/** A backtest against an objective, for a terminal. */
export function formatLatencySummary(findings: LatencyFindings): string {
  const { objective, goal, engine } = findings;
  const terms = [
    ...whatWasRead(findings),
    `Owed    ${objectiveInWords(objective)}, for all but ${goalInWords(goal)} of requests`,
    ...hanging('Engine  ', engineInWords(engine)),
  ];
  return formatJudged(findings, [fitTable(findings), terms], 'missed');
}

function fitTable({ fit }: LatencyFindings): string[] {
  if (!fit) return [];
  const rows = table([['With the replicas that you ran', 'recorded', 'replayed', 'error'], ...fitRows(fit)]);
  return [...rows.map((line) => line.trimEnd()), ...wrap(fitInWords(fit), WIDTH)];
}
