import type { Curve } from '../../findings/findings.js';
import { costChart, type Drawn, type Landmark, SHAPE_OF } from '../charts/cost-chart.js';
import { key, lineSample, marker } from '../charts/marks.js';
import { type Html, html } from '../html.js';
import type { Subject } from '../subject.js';

/** A dozen curves on one chart cannot be told apart. These frame ours, and each of the rest gets a small chart. */
const YARDSTICKS: Readonly<Record<string, Drawn['style']>> = { 'tuned-hpa': 'peer', fixed: 'fixed', oracle: 'oracle' };

/** Cost against service, for ours and for every peer. A history too short for advice is too short to rank them on. */
export function curvesSection({ findings }: Subject): Html | undefined {
  const { advice, curves, headline, goalUnserved, runs } = findings;
  if (!advice) return undefined;
  const ours: Drawn = { curve: curves.find(({ id }) => id === headline)!, style: 'ours' };
  const drawn = [
    ours,
    ...curves.flatMap((curve) => (YARDSTICKS[curve.id] ? { curve, style: YARDSTICKS[curve.id]! } : [])),
  ];
  const landmarks: Landmark[] = [
    { ...runs[0]!, fleet: 'today' },
    { ...runs[1]!, fleet: 'ours', name: 'prescale, at the goal' },
  ];
  const services = [goalUnserved, ...landmarks.map(({ unserved }) => unserved)];

  return html`<section id="curves">
    <h2>Background: cost against service</h2>
    <p>
      Any scaler serves better if it is given more replicas, so each is a curve. Lower is cheaper, and further left
      serves better. The two marked runs are those of the verdict. The lines between settings were not played, and no
      figure is read from them.
    </p>
    <figure class="card large">
      <p class="axis">Mean replicas</p>
      ${costChart(drawn, services, landmarks)}
      <p class="axis across">Demand unserved, on a logarithmic scale</p>
      ${legend(drawn)}
    </figure>
    <h3>Each one beside ours</h3>
    ${legend([ours])}
    <p class="aside">${ours.curve.note} As above, mean replicas run up, and unserved demand across.</p>
    <div class="peers">
      ${curves.filter(({ id }) => id !== headline).map((curve) => peerCard(curve, ours, services))}
    </div>
  </section>`;
}

function legend(drawn: readonly Drawn[]): Html {
  return html`<ul class="legend">
    ${drawn.map(({ curve, style }) => key([lineSample(style), marker(style, SHAPE_OF[style])], curve.name))}
  </ul>`;
}

function peerCard(curve: Curve, ours: Drawn, services: readonly number[]): Html {
  const peer: Drawn = { curve, style: YARDSTICKS[curve.id] ?? 'peer' };
  const places = new Set(
    [...curve.points, ...ours.curve.points].map(({ replicas, unserved }) => `${replicas} ${unserved}`),
  );
  return html`<figure class="card">
    ${legend([peer])} ${places.size > 1 && costChart([ours, peer], services)}
    <figcaption class="aside">${curve.note}</figcaption>
  </figure>`;
}
