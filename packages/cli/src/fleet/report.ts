import { parseDuration } from '@prescale/core';
import type { Run } from '../findings/runs.js';
import { costOf, gpuHoursOf, missesInWords, perMonth } from '../text/costs.js';
import { type Content, type Html, html } from '../report/html.js';
import { scrollingTable } from '../report/table.js';
import { page } from '../report/page.js';
import { assumptionsSection } from '../report/sections/assumptions.js';
import { configurationSection } from '../report/sections/configuration.js';
import { UNSERVED, verdictHeader } from '../report/sections/verdict.js';
import { lengthOfTime } from '../report/words.js';
import type { FleetFindings } from './findings.js';
import { linesOf } from './lines.js';
import { leftOutInWords } from './words.js';

/** A backtest of several workloads as one HTML page. */
export function renderFleetReport(findings: FleetFindings, label: string): string {
  const { verdict, rows, leftOut, configuration, assumptions, warmup } = findings;
  const warming = warmup === '0s' ? 'with no warm-up' : `after ${lengthOfTime(parseDuration(warmup))} of warming up`;
  return page(label, [
    // The steps name workloads, so they follow the table.
    verdictHeader({ ...findings, verdict: { ...verdict, steps: [], notes: [] } }, label, UNSERVED),
    rows.length > 0 && totalsSection(findings),
    section('left-out', 'Left out', leftOut.map(leftOutInWords)),
    section('steps', 'What to do', verdict.steps),
    section('notes', 'Good to know', verdict.notes),
    configuration && configurationSection(findings),
    rows.length > 0 && assumptionsSection(`Every workload is simulated over the same period, ${warming}.`, assumptions),
  ]);
}

function section(id: string, heading: string, lines: readonly string[]): Content {
  const items = lines.map((line) => html`<li>${line}</li>`);
  const list =
    id === 'steps'
      ? html`<ol class="notes">
          ${items}
        </ol>`
      : html`<ul class="notes">
          ${items}
        </ul>`;
  return (
    lines.length > 0 &&
    html`<section id="${id}">
      <h2>${heading}</h2>
      ${list}
    </section>`
  );
}

function totalsSection(findings: FleetFindings): Html {
  const { runs, currency } = findings;
  const cell = (side: Run | number): Html => {
    const [spent, unserved] =
      typeof side === 'number' ? ['', side] : [costOf(side, currency) ?? gpuHoursOf(side), side.unserved];
    return html`<td>${spent} <small>${missesInWords(unserved)} unserved</small></td>`;
  };
  const rows = linesOf(findings).map(
    ({ name, remark, sides }, i, { length }) =>
      html`<tr class="${i === length - 1 && 'ours'}">
        <th scope="row">${name} <small>${remark}</small></th>
        ${sides.map(cell)}
      </tr>`,
  );
  const head = html`<th>${runs[0]!.cost === undefined ? 'GPU-hours' : 'Cost'}${perMonth(runs[0]!)}</th>
    <th>Today</th>
    <th>Proposed</th>`;
  return html`<section id="totals">
    <h2>Each workload</h2>
    ${scrollingTable(head, rows, 'runs')}
  </section>`;
}
