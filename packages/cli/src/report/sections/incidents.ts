import { percent } from '../../text/format.js';
import { incidentChart } from '../charts/incident-chart.js';
import { type Html, html } from '../html.js';
import { type Incident, windowOf, worstIncidents } from '../incidents.js';
import type { Fleet } from '../series.js';
import type { Subject } from '../subject.js';
import { lengthOfTime } from '../words.js';

const TODAY_FIRST = ['today', 'ours'] as const;
const DISTINCTIONS = {
  today: { worst: "Today's worst", second: "Today's second worst", behind: 'Where prescale helped most' },
  ours: { worst: "prescale's worst", second: "prescale's second worst", behind: 'Where prescale fell furthest behind' },
};

/** Each fleet's worst moments, beside what the other did then. */
export function incidentsSection(subject: Subject): Html {
  const incidents = worstIncidents(subject);
  const length = lengthOfTime(windowOf(subject) * subject.timeline.trace.stepMs);
  const introduction =
    incidents.length === 0
      ? 'There were none: on both sides, ready capacity always covered demand.'
      : `Both sides are held to one rule. Of all stretches of ${length} after the warm-up, these are the two in which ` +
        'each left the most demand unserved, and the one in which it did worst against the other. The line is ready ' +
        'capacity, and hatching is unserved. Each date leads into the timeline.';
  return html`<section id="incidents">
    <h2>The worst incidents</h2>
    <p>${introduction}</p>
    <div class="incidents">${incidents.map((incident) => incidentCard(subject, incident))}</div>
  </section>`;
}

function incidentCard(subject: Subject, incident: Incident): Html {
  const { timeline, names, leadSteps, wallClock, timeAt } = subject;
  const { from, to, worstStep, distinctions } = incident;
  const margin = Math.max(5, leadSteps, Math.ceil((to - from) / 4));
  const range = { from: Math.max(0, from - margin), to: Math.min(timeline.trace.values.length, to + margin) };
  const halves = TODAY_FIRST.map(
    (fleet) =>
      html`<div>
        <strong>${names[fleet]}</strong>
        <p class="aside">${outcome(incident, fleet, timeline.trace.stepMs)}</p>
        ${incidentChart(subject, fleet, range)}
      </div>`,
  );
  return html`<figure class="card incident">
    <figcaption>
      <a href="#timeline" data-from="${range.from}" data-to="${range.to}" data-step="${worstStep}"
        >${wallClock.moment(timeAt(worstStep))}</a
      >
      <span class="aside">${lengthOfTime(timeAt(to) - timeAt(from))}</span>
    </figcaption>
    <p class="tags">
      ${distinctions.map(({ fleet, kind }) => html`<span class="${fleet}">${DISTINCTIONS[fleet][kind]}</span> `)}
    </p>
    <div class="halves">${halves}</div>
  </figure>`;
}

function outcome({ demand, unserved, shortSteps }: Incident, fleet: Fleet, stepMs: number): Html {
  if (unserved[fleet] === 0) return html`All served<br />Never short`;
  return html`${percent(unserved[fleet] / demand, 1)} unserved<br />Short for
    ${lengthOfTime(shortSteps[fleet] * stepMs)}`;
}
