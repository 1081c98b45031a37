import type { LatencyTimeline } from '../../latency/compare-runs.js';
import type { LatencyFindings, LatencyVerdict, Run } from '../../latency/findings.js';
import { goalInWords, missesInWords, objectiveInWords, sumInWords } from '../../latency/words.js';
import { type Html, html } from '../html.js';
import { wallClockIn } from '../words.js';

const BADGES: Record<LatencyVerdict['kind'], string> = {
  saves: 'Worth a trial',
  serves: 'Worth a trial',
  retune: 'Retune what you have',
  keep: 'No gain from prescale',
  unmet: 'The goal is out of reach',
  'too-short': 'No verdict yet',
};

/** The first screen: the verdict, what to do, and the three runs behind it. */
export function latencyHeader(findings: LatencyFindings, { label, timezone }: LatencyTimeline): Html {
  const { verdict, runs, period, objective, goal } = findings;
  const wallClock = wallClockIn(timezone);
  const days = new Set([Date.parse(period.from), Date.parse(period.to) - 1].map((time) => wallClock.date(time)));
  const [headline, ...rest] = verdict.sentence.split(/(?<=\.) /);
  return html`<header>
    <p class="subject">
      <span><strong>prescale</strong> backtest of <span id="label">${label}</span></span>
      <span>${[...days].join(' to ')}</span>
    </p>
    <p class="badge ${verdict.kind}">${BADGES[verdict.kind]}</p>
    <h1>${headline}</h1>
    <p class="lede">${rest.join(' ')}</p>
    <dl class="figures">${runs.slice(0, 3).map((run) => tile(run, run.id === verdict.run))}</dl>
    <p class="aside">
      A request is owed ${objectiveInWords(objective)}. The goal is that at most ${goalInWords(goal)} miss that.
    </p>
    ${
      verdict.steps.length > 0 &&
      html`<ol class="notes">
        ${verdict.steps.map((step) => html`<li>${step}</li>`)}
      </ol>`
    }
    ${
      verdict.notes.length > 0 &&
      html`<ul class="notes">
        ${verdict.notes.map((note) => html`<li>${note}</li>`)}
      </ul>`
    }
  </header>`;
}

function tile({ name, gpuHours, cost, missed }: Run, isAdvised: boolean): Html {
  return html`<div class="${isAdvised && 'lead'}">
    <dt>${name}</dt>
    ${cost !== undefined && html`<dd class="side">Cost <strong>${sumInWords(cost)}</strong></dd>`}
    <dd class="side">GPU-hours <strong>${sumInWords(gpuHours)}</strong></dd>
    <dd class="side">Missed <strong>${missesInWords(missed)}</strong></dd>
  </div>`;
}
