import { cheapestFirst } from '../../findings/describe.js';
import type { Curve, Findings } from '../../findings/findings.js';
import { figure, percent } from '../../text/format.js';
import { costChart, type Drawn, type Landmark, SHAPE_OF } from '../charts/cost-chart.js';
import { bar, key, lineSample, marker } from '../charts/marks.js';
import { type Html, html } from '../html.js';
import type { Subject } from '../subject.js';

/** A dozen curves on one chart cannot be told apart. These frame ours, and each of the rest gets a small chart. */
const YARDSTICKS: Readonly<Record<string, Drawn['style']>> = { 'tuned-hpa': 'peer', fixed: 'fixed', oracle: 'oracle' };

/** Cost against service, for ours and for every peer. A history too short for advice is too short to rank them on. */
export function comparisonSection({ findings, timeline, names }: Subject): Html | undefined {
  const { advice, curves, headline, goalUnserved } = findings;
  if (!advice) return undefined;
  const ours: Drawn = { curve: curves.find(({ id }) => id === headline)!, style: 'ours' };
  const drawn = [
    ours,
    ...curves.flatMap((curve) => (YARDSTICKS[curve.id] ? { curve, style: YARDSTICKS[curve.id]! } : [])),
  ];
  const landmarks: Landmark[] = [
    { ...timeline.today.score, fleet: 'today', name: names.today },
    { ...timeline.ours.score, fleet: 'ours', name: 'As advised' },
  ];
  const services = [goalUnserved, ...landmarks.map(({ unserved }) => unserved)];
  const ranked = cheapestFirst(curves);

  return html`<section id="comparison">
    <h2>Cost against service</h2>
    <p>
      Any scaler serves better if it is given more replicas, so each is a curve. Lower is cheaper, and further left
      serves better. The curves cover all that follows the warm-up and are tuned in hindsight, ours too, so they differ
      from the verdict.
    </p>
    <figure class="card large">
      <p class="axis">Mean replicas</p>
      ${costChart(drawn, services, landmarks)}
      <p class="axis across">Demand unserved, on a logarithmic scale</p>
      ${legend(drawn)}
    </figure>
    <h3>What each needs to leave at most ${percent(goalUnserved, 2)} unserved</h3>
    ${equalServiceTable(ranked, ours.curve, findings)}
    <h3>Each one beside ours</h3>
    ${legend([ours])}
    <p class="aside">${ours.curve.note} As above, mean replicas run up, and unserved demand across.</p>
    <div class="peers">
      ${ranked.filter(({ id }) => id !== headline).map((curve) => peerCard(curve, ours, services))}
    </div>
  </section>`;
}

function legend(drawn: readonly Drawn[]): Html {
  return html`<ul class="legend">
    ${drawn.map(({ curve, style }) => key([lineSample(style), marker(style, SHAPE_OF[style])], curve.name))}
  </ul>`;
}

function equalServiceTable(ranked: readonly Curve[], ours: Curve, { advice }: Findings): Html {
  const { costPerMonth, replicas } = advice!.later;
  const costOfReplica = costPerMonth ? costPerMonth / replicas : undefined;
  const most = Math.max(...ranked.map(({ replicasAt }) => replicasAt.goal ?? 0));
  const rows = ranked.map((curve) => {
    const [{ goal }, kind] = [curve.replicasAt, curve === ours ? 'ours' : ''];
    const cells =
      goal === null
        ? html`<td class="wide"></td>
            <td class="aside" colspan="${costOfReplica ? 3 : 2}">never serves that well</td>`
        : html`<td class="wide">${bar(goal / most, kind)}</td>
            <td>${figure(goal, 2)}</td>
            ${costOfReplica && html`<td>${figure(goal * costOfReplica)}</td>`}
            <td>${curve !== ours && change(goal, ours.replicasAt.goal)}</td>`;
    return html`<tr class="${kind}">
      <th scope="row">${curve.name}</th>
      ${cells}
    </tr>`;
  });
  return html`<table>
    <thead>
      <tr>
        <th>Scaler</th>
        <td class="wide"></td>
        <th>Mean replicas</th>
        ${costOfReplica && html`<th>Cost a month</th>`}
        <th>Against ours</th>
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}

function change(theirs: number, ours: number | null): string {
  if (!ours) return '';
  const points = Math.round(100 * (theirs / ours - 1));
  return points === 0 ? 'same' : `${points < 0 ? '−' : '+'}${figure(Math.abs(points))}%`;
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
