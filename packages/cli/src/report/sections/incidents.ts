import { percent } from '../../text/format.js';
import { incidentChart } from '../charts/incident-chart.js';
import { type Html, html } from '../html.js';
import { type Incident, worstIncidents } from '../incidents.js';
import type { Side } from '../series.js';
import type { Subject } from '../subject.js';
import { lengthOfTime } from '../words.js';

const TODAY_FIRST = ['today', 'ours'] as const;
const HEADINGS = { today: 'The worst today', ours: 'The worst with prescale' };

/** Each side's worst moments, beside what the other did then. */
export function incidentsSection(subject: Subject): Html {
  const worst = worstIncidents(subject);
  const groups = TODAY_FIRST.map(
    (side) =>
      html`<div>
        <h3>${HEADINGS[side]}</h3>
        ${worst[side].map((incident) => incidentCard(subject, incident))}
        ${worst[side].length === 0 && html`<p class="card aside">None: ready capacity always covered demand.</p>`}
      </div>`,
  );
  return html`<section id="incidents">
    <h2>The worst incidents</h2>
    <p>
      Both sides are held to one rule: the two stretches after the warm-up in which each left the most demand unserved,
      and the one in which it fell furthest behind the other. The line is ready capacity, and hatching is unserved.
    </p>
    <div class="pair">${groups}</div>
  </section>`;
}

function incidentCard(subject: Subject, incident: Incident): Html {
  const { timeline, names, parts, leadSteps, calendar, timeAt } = subject;
  const { from, to } = incident;
  const margin = Math.max(5, Math.ceil(1.5 * leadSteps), Math.ceil((to - from) / 3));
  const range = { from: Math.max(0, from - margin), to: Math.min(timeline.trace.values.length, to + margin) };
  const isChosenOn = parts.some((part) => part.kind === 'chosen' && from < part.to);
  const halves = TODAY_FIRST.map(
    (side) =>
      html`<div>
        <strong>${names[side]}</strong>
        <p class="aside">${outcome(incident, side, timeline.trace.stepMs)}</p>
        ${incidentChart(subject, side, range)}
      </div>`,
  );
  return html`<figure class="card incident">
    <figcaption>
      <a href="#timeline" data-from="${range.from}" data-to="${range.to}" data-step="${from}"
        >${calendar.moment(timeAt(from))}</a
      >
      <span class="aside">${lengthOfTime(timeAt(to) - timeAt(from))}${isChosenOn && ', before the judged part'}</span>
    </figcaption>
    <div class="halves">${halves}</div>
  </figure>`;
}

function outcome({ demand, unserved, shortSteps }: Incident, side: Side, stepMs: number): Html {
  if (unserved[side] === 0) return html`All served<br />Never short`;
  return html`${percent(unserved[side] / demand, 1)} unserved<br />Short for ${lengthOfTime(shortSteps[side] * stepMs)}`;
}
