import type { Kind } from '../../findings/choose.js';
import type { Judged } from '../../findings/findings.js';
import type { Run } from '../../findings/runs.js';
import { costOf, gpuHoursOf, missesInWords, moneyInWords, perMonth } from '../../text/costs.js';
import { type Html, html } from '../html.js';
import { wallClockIn } from '../words.js';

const BADGES: Record<Kind, string> = {
  saves: 'Worth a trial',
  serves: 'Worth a trial',
  retune: 'Retune what you have',
  keep: 'No gain from prescale',
  unmet: 'The goal is out of reach',
  'too-short': 'No verdict yet',
};

/** What a report calls a share of misses, and a sentence that says what those are. */
export interface Misses {
  readonly name: string;
  readonly meaning: string;
}

export const UNSERVED: Misses = {
  name: 'Unserved',
  meaning: 'Demand is unserved when the ready replicas cannot take it.',
};

/** The first screen: the verdict, the runs behind it, and what to do. */
export function verdictHeader(findings: Judged, label: string, misses: Misses): Html {
  const { verdict, runs, comparison, period, price, currency, timezone } = findings;
  const wallClock = wallClockIn(timezone);
  const days = new Set([Date.parse(period.from), Date.parse(period.to) - 1].map((time) => wallClock.date(time)));
  const [headline, ...rest] = verdict.sentence.split(/(?<=\.) /);
  const tile = (run: Run, i: number): Html => {
    const [cost, isProposed] = [costOf(run, currency), run.id === verdict.run];
    const role = isProposed ? 'Proposed' : ['Today', 'With prescale', 'Without prescale'][i];
    return html`<div class="${isProposed && 'lead'}">
      <dt><small>${role}</small> ${run.name}</dt>
      ${cost && html`<dd class="side">Cost${perMonth(run)} <strong>${cost}</strong></dd>`}
      <dd class="side">GPU-hours${perMonth(run)} <strong>${gpuHoursOf(run)}</strong></dd>
      <dd class="side">${misses.name} <strong>${missesInWords(run.unserved)}</strong></dd>
    </div>`;
  };
  const items = (lines: readonly string[]): Html[] => lines.map((line) => html`<li>${line}</li>`);
  return html`<header>
    <p class="subject">
      <span><strong>prescale</strong> backtest of <span id="label">${label}</span></span>
      <span>${[...days].join(' to ')}</span>
    </p>
    <p class="badge ${verdict.kind}">${BADGES[verdict.kind]}</p>
    <h1>${headline}</h1>
    <p class="lede">${rest.join(' ')}</p>
    ${comparison.plain && html`<dl class="figures">${runs.slice(0, 3).map(tile)}</dl>`}
    <p class="aside">
      ${misses.meaning} ${price !== undefined && `A GPU-hour costs ${moneyInWords(price, currency)}.`}
    </p>
    ${
      verdict.steps.length > 0 &&
      html`<h2>What to do</h2>
        <ol class="notes" id="steps">
          ${items(verdict.steps)}
        </ol>`
    }
    ${
      verdict.notes.length > 0 &&
      html`<h2>Good to know</h2>
        <ul class="notes">
          ${items(verdict.notes)}
        </ul>`
    }
  </header>`;
}
