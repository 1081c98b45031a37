import type { Judged } from '../../findings/findings.js';
import type { Run } from '../../findings/runs.js';
import { costOf, gpuHoursOf, missesInWords, perMonth, settingsInWords } from '../../text/costs.js';
import { type Html, html } from '../html.js';
import { scrollingTable } from '../table.js';
import type { Misses } from './verdict.js';

/** Every run that was played, with its settings. A history that is too little for a verdict ranks none. */
export function runsSection({ runs, comparison, verdict, currency }: Judged, misses: Misses): Html | undefined {
  if (!comparison.plain) return undefined;
  return html`<section id="comparison">
    <h2>Every scaler</h2>
    <p>
      The first three are those of the verdict, and the rest are background. Each was played on the same demand. All but
      prescale and what you run have the cheapest of their settings that met the goal, picked in hindsight, or else the
      one that came nearest.
    </p>
    ${runsTable('Scaler', runs, (run) => run.id === verdict.run, currency, misses)}
  </section>`;
}

export function runsTable(
  heading: string,
  runs: readonly Run[],
  isProposed: (run: Run) => boolean,
  currency: string | undefined,
  misses: Misses,
): Html {
  const [hasPrice, month] = [runs[0]!.cost !== undefined, perMonth(runs[0]!)];
  const rows = runs.map(
    (run) =>
      html`<tr class="${isProposed(run) && 'ours'}">
        <th scope="row">${run.name} <small>${settingsInWords(run.settings)}</small></th>
        ${hasPrice && html`<td>${costOf(run, currency)}</td>`}
        <td>${gpuHoursOf(run)}</td>
        <td>${missesInWords(run.unserved)}</td>
      </tr>`,
  );
  const head = html`<th>${heading}</th>
    ${hasPrice && html`<th>Cost${month}</th>`}
    <th>GPU-hours${month}</th>
    <th>${misses.name}</th>`;
  return scrollingTable(head, rows, 'runs');
}
