import { gpuHoursOf, missesInWords, perMonth } from '../../text/costs.js';
import type { LatencyTimeline } from '../../latency/compare-runs.js';
import type { LatencyFindings } from '../../latency/findings.js';
import { percent } from '../../text/format.js';
import { areaSample, chart, key, lineSample, paths, roundValues } from '../charts/marks.js';
import { type Html, html } from '../html.js';
import { briefAmount, lengthOfTime } from '../words.js';
import { across, areas, stairs, sumIn } from './columns.js';

/** In the order of the findings' runs, each with the style of its line. */
const STYLES = [
  ['today', 'today'],
  ['ours', 'ours'],
  ['plain', 'fixed'],
] as const;

/** The three runs, one above the other and on the same scales: the replicas that were ready, and what missed. */
export function latencyTimeline({ runs, goal }: LatencyFindings, timeline: LatencyTimeline): Html {
  const { columns, ticks } = across(timeline);
  const meansOf = (series: ArrayLike<number>): number[] =>
    columns.map((one) => sumIn(series, one) / (one.to - one.from));
  const known = meansOf(timeline.needed.map((need) => Number(need >= 0)));
  const needed = meansOf(timeline.needed).map((need, i) => need / known[i]!);
  const panels = STYLES.filter(([which]) => timeline.played[which]).map(([which, style], i) => {
    const { ready, missed, requests } = timeline.played[which]!;
    const shares = columns.map((one) => sumIn(missed, one) / sumIn(requests, one) || 0);
    return { run: runs[i]!, style, ready: meansOf(ready), shares };
  });
  const top = 1.05 * Math.max(1, ...needed.filter(Number.isFinite), ...panels.flatMap(({ ready }) => ready));
  const worst = Math.min(1, Math.ceil(20 * Math.max(goal, 0.01, ...panels.flatMap(({ shares }) => shares))) / 20);
  const replicaTicks = roundValues(0, top, 3).map((value) => ({
    at: 100 * (1 - value / top),
    label: briefAmount(value),
  }));
  const shareTicks = [worst, 0].map((value) => ({ at: 100 * (1 - value / worst), label: percent(value) }));

  const cards = panels.map(
    ({ run, style, ready, shares }) =>
      html`<figure class="card">
        <figcaption>
          <strong>${run.name}</strong>
          <span class="aside">${gpuHoursOf(run)} GPU-hours${perMonth(run)}, ${missesInWords(run.missed)} missed</span>
        </figcaption>
        <div class="strip">
          ${chart(`${run.name}: the share that missed`, { x: [], y: shareTicks }, paths('short', areas(columns, shares, worst)))}
        </div>
        ${chart(`${run.name}: replicas needed and ready`, { x: ticks, y: replicaTicks }, [
          paths('demand', areas(columns, needed, top)),
          paths(`line ${style}`, stairs(columns, ready, top)),
        ])}
      </figure>`,
  );
  return html`<section id="timeline">
    <h2>What would have happened</h2>
    <p>
      Each point is the mean of ${lengthOfTime(columns[0]!.to * timeline.stepMs)}. Times are in ${timeline.timezone}.
    </p>
    <ul class="legend">
      ${key(areaSample('demand'), 'Replicas needed, at their limit')} ${key(lineSample('ours'), 'Replicas ready')}
      ${key(areaSample('short'), 'Requests that missed')}
    </ul>
    <div class="stack">${cards}</div>
  </section>`;
}
