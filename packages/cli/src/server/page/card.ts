import { type Content, type Html, html } from '../../report/html.js';
import { amount } from '../../report/words.js';
import { accountsOf, missedShare, type Shown, type Standing } from '../../status/standing.js';
import { verdictOf } from '../../status/verdict.js';
import { accountInWords, assumedInWords, countInWords, goalInWords } from '../../status/words.js';
import { reasonInWords, shareInWords, spanInWords } from '../../status/words.js';
import type { Day } from '../days.js';
import { dayChart } from './day-chart.js';
import { withCode } from './with-code.js';

const MODES = {
  active: 'Active',
  shadow: 'Shadow mode: it changes nothing',
  paused: 'Paused',
  off: 'Off',
};

/** One workload. Where it `isAlone`, its verdict is the page's, and is not repeated. */
export function card(standing: Standing, day: Day | undefined, isAlone: boolean): Html {
  const { name, mode, owned, decision, why } = standing;
  const heading = (note: string): Html =>
    html`<header>
      <h2>${name}</h2>
      <span class="mode">${note}</span>
    </header>`;
  if (!owned) return html`<article class="card">${heading('Another copy runs it, and has its account')}</article>`;

  const { finding, title, advice } = verdictOf(standing);
  const [account, earlier] = accountsOf(standing);
  const verdict = html`<p>
      <strong class="finding ${finding}">${title}.</strong> ${account && accountInWords(account, standing)}
    </p>
    <p><strong>What to do:</strong> ${withCode(advice)}</p>`;
  return html`<article class="card">
    ${heading(MODES[mode])}${!isAlone && verdict}
    <div class="halves">
      <div>${account && accountTable(account, standing)}${facts(standing)}</div>
      ${day && dayChart(day, decision?.leadMs)}
    </div>
    ${account && html`<p class="aside">${assumedInWords(account, standing)}</p>`}
    ${earlier && html`<p class="aside">From its time in ${earlier.mode} mode. ${accountInWords(earlier, standing)}</p>`}
    ${
      decision &&
      html`<details class="aside">
        <summary>The last decision</summary>
        ${why}
      </details>`
    }
  </article>`;
}

function accountTable(account: Shown, { ledger }: Standing): Html {
  const sides = [account.withPrescale, account.without];
  const row = (label: string, cells: readonly string[]): Html =>
    html`<tr>
      <th scope="row">${label}</th>
      ${cells.map((cell) => html`<td>${cell}</td>`)}
    </tr>`;
  const note = (isPaper: boolean): Html => html`<small>${isPaper ? 'simulated' : 'really ran'}</small>`;
  const missed = account.demand !== undefined && sides.map((side) => shareInWords(missedShare(side, account)!));
  return html`<table>
    <tr>
      <td class="aside">${spanInWords(account.countedMs)}</td>
      <th scope="col" class="with">With prescale${note(account.mode === 'shadow')}</th>
      <th scope="col" class="without">Without${note(account.mode === 'active')}</th>
    </tr>
    ${row(
      'GPU-hours',
      sides.map(({ gpuHours }) => amount(gpuHours)),
    )}
    ${missed && row(ledger?.misses === 'objective' ? 'Requests too slow' : 'Demand unserved', missed)}
  </table>`;
}

function facts(standing: Standing): Html {
  const { demands = {}, decision } = standing;
  const fact = (term: string, value: Content): Content =>
    value &&
    html`<div>
      <dt>${term}</dt>
      <dd>${value}</dd>
    </div>`;
  const ofDemands = Object.entries(demands).map(([name, { observed, forecast }]) => {
    const ahead =
      decision && forecast !== undefined ? `, ${amount(forecast)} expected in ${spanInWords(decision.leadMs)}` : '';
    return fact(
      name === 'demand' ? 'Demand' : name,
      `${observed === undefined ? 'missing' : amount(observed)} now${ahead}`,
    );
  });
  return html`<dl>
    ${fact('Replicas', countInWords(standing).replace('->', '→'))}${fact('Reason', reasonInWords(standing))}
    ${fact('Goal', goalInWords(standing))}${ofDemands}
  </dl>`;
}
