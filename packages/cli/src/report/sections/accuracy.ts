import { hasPattern } from '../../findings/accuracy.js';
import type { Accuracy } from '../../findings/findings.js';
import { percent } from '../../text/format.js';
import { bar } from '../charts/marks.js';
import { type Html, html } from '../html.js';
import { scrollingTable } from '../table.js';
import type { Subject } from '../subject.js';
import { amount, lengthOfTime } from '../words.js';

/** The forecast against two guesses that need no model. */
export function accuracySection({ findings: { accuracy, predictor }, timeline }: Subject): Html {
  const lead = lengthOfTime(timeline.leadMs);
  const body = accuracy
    ? html`<p>${skillOf(accuracy, lead)} ${calibrationOf(accuracy)}</p>
        ${errorsTable(accuracy, predictor)}`
    : html`<p>No forecast could be checked: the history has no two values ${lead} apart after the warm-up.</p>`;
  return html`<section id="accuracy">
    <h2>How good the forecast was</h2>
    ${body}
  </section>`;
}

function skillOf(accuracy: Accuracy, lead: string): string {
  const { error, lastValueError, dayMedianError, within10 } = accuracy;
  const plain = Math.min(lastValueError, dayMedianError);
  if (plain === 0) return 'A plain guess was always right, so there was nothing to foresee.';
  const skill = hasPattern(accuracy)
    ? `Its error was ${percent(1 - error / plain)} smaller than that of the better plain guess, so it found a pattern.`
    : 'It did not clearly beat a plain guess, so it found little pattern to use.';
  return `Looking ${lead} ahead, the forecast was within a tenth of the truth ${percent(within10)} of the time. ${skill}`;
}

function calibrationOf({ coverage, quantile }: Accuracy): string {
  return `Demand stayed within the top of the band ${percent(coverage, 1)} of the time, where the aim is ${percent(quantile, 1)}.`;
}

function errorsTable({ error, lastValueError, dayMedianError }: Accuracy, predictor: string): Html {
  const guesses = [
    [`The forecast (${predictor})`, error, 'ours'],
    ['Guessing that nothing changes', lastValueError, ''],
    ["Guessing the past day's median", dayMedianError, ''],
  ] as const;
  const rows = guesses.map(
    ([name, value, kind]) =>
      html`<tr class="${kind}">
        <th scope="row">${name}</th>
        <td class="wide">${bar(value / Math.max(error, lastValueError, dayMedianError), kind)}</td>
        <td>${amount(value)}</td>
      </tr>`,
  );
  const head = html`<th>Way to predict</th>
    <td class="wide"></td>
    <th>Mean error, in the demand's unit</th>`;
  return scrollingTable(head, rows);
}
