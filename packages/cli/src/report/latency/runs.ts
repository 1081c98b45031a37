import type { LatencyFindings } from '../../latency/findings.js';
import { missesInWords, settingsInWords, sumInWords } from '../../latency/words.js';
import { type Html, html } from '../html.js';

/** Every run that was played, with its settings. */
export function runsSection({ runs, comparison }: LatencyFindings): Html {
  const hasPrice = runs[0]!.cost !== undefined;
  const rows = runs.map(
    ({ id, name, settings, gpuHours, cost, missed }) =>
      html`<tr class="${id === comparison.ours && 'ours'}">
        <th scope="row">${name} <small>${settingsInWords(settings)}</small></th>
        <td>${sumInWords(gpuHours)}</td>
        ${hasPrice && html`<td>${sumInWords(cost!)}</td>`}
        <td>${missesInWords(missed)}</td>
      </tr>`,
  );
  return html`<section id="comparison">
    <h2>Every scaler</h2>
    <p>
      Each was played on the same requests and the same servers. A peer has the cheapest of its settings that was found
      to meet the goal, in hindsight, or else the one that came nearest.
    </p>
    <table class="runs">
      <thead>
        <tr>
          <th>Scaler</th>
          <th>GPU-hours</th>
          ${hasPrice && html`<th>Cost</th>`}
          <th>Missed</th>
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </section>`;
}
