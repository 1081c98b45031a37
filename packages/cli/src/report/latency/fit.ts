import type { LatencyKind } from '@prescale/core';
import { LATENCY_KINDS } from '@prescale/core/internal';
import type { LatencyTimeline } from '../../latency/compare-runs.js';
import type { LatencyFindings } from '../../latency/findings.js';
import { meanMsOf, meanOver } from '../../latency/fit/judge-fit.js';
import { fitInWords, fitRows, LATENCY_NAMES } from '../../latency/words.js';
import { areaSample, chart, key, lineSample, paths, roundValues } from '../charts/marks.js';
import { type Html, html } from '../html.js';
import { scrollingTable } from '../table.js';
import { briefAmount } from '../words.js';
import { across, areas, stairs } from './columns.js';

/** An overload would flatten all else, so the scale ends a little above this quantile. */
const SHOWN = 0.9;

/** The recorded latency beside a replay of the recorded replicas. A file has none. */
export function fitSection({ fit }: LatencyFindings, timeline: LatencyTimeline): Html | undefined {
  if (!fit) return undefined;
  const rows = fitRows(fit).map(
    ([name, ...cells]) =>
      html`<tr>
        <th scope="row">${name}</th>
        ${cells.map((cell) => html`<td>${cell}</td>`)}
      </tr>`,
  );
  const drawn = LATENCY_KINDS.filter((kind) => fit[kind] && (kind !== 'latency' || !fit.perToken));
  const head = html`<td></td>
    <th>Recorded</th>
    <th>Replayed</th>
    <th>Error</th>`;
  return html`<section id="fit">
    <h2>How well the simulation fits</h2>
    <p>Your requests were replayed on the replicas that you ran. ${fitInWords(fit)}</p>
    ${scrollingTable(head, rows)}
    <ul class="legend">
      ${key(areaSample('demand'), 'Recorded')} ${key(lineSample('ours'), 'Replayed')}
    </ul>
    <div class="stack">${drawn.map((kind) => fitChart(kind, timeline))}</div>
  </section>`;
}

function fitChart(kind: LatencyKind, timeline: LatencyTimeline): Html {
  const { columns, ticks } = across(timeline);
  const [recorded, replayed] = [timeline.reports!.recorded, timeline.reports!.replayed].map((reports) =>
    columns.map(({ from, to }) => meanOver(reports.slice(from, to), (report) => meanMsOf(report, kind))),
  ) as [number[], number[]];
  const sorted = [...recorded, ...replayed].filter(Number.isFinite).sort((a, b) => a - b);
  const top = 1.5 * sorted[Math.floor(SHOWN * sorted.length)]!;
  const y = roundValues(0, top, 3).map((value) => ({ at: 100 * (1 - value / top), label: briefAmount(value) }));
  const title = `Mean ${LATENCY_NAMES[kind]}, in ms`;
  return html`<figure class="card">
    <figcaption><strong>${title}</strong></figcaption>
    ${chart(title, { x: ticks, y }, [
      paths('demand', areas(columns, recorded, top)),
      paths('line ours', stairs(columns, replayed, top)),
    ])}
  </figure>`;
}
