import { percent } from '../../text/format.js';
import { areaSample, key, lineSample } from '../charts/marks.js';
import { type Html, html, jsonElement } from '../html.js';
import { packSeries } from '../pack.js';
import { type Fleet, FLEETS } from '../series.js';
import type { Subject } from '../subject.js';
import { lengthOfTime } from '../words.js';

const BUTTONS = [
  ['earlier', '←', 'Earlier'],
  ['later', '→', 'Later'],
  ['out', '−', 'Zoom out'],
  ['in', '+', 'Zoom in'],
  ['reset', 'Reset', 'Reset the zoom'],
] as const;

/** The timeline's frame and data. The page's script draws in it. */
export function timelineSection(subject: Subject): Html {
  const { findings, timeline } = subject;
  const { series, thinnedTo } = packSeries(subject);
  const band = findings.accuracy
    ? `median to ${percent(findings.accuracy.quantile)} quantile`
    : 'median to upper bound';
  const buttons = BUTTONS.map(
    ([action, text, name]) =>
      html`<button type="button" data-action="${action}" aria-label="${name}" title="${name}">${text}</button>`,
  );
  return html`<section id="timeline">
    <h2>What would have happened</h2>
    <p>
      The upper chart is prescale's
      run${findings.advice && ` of the verdict, with a goal of ${findings.advice.settings.goal}`}, and the lower is
      today's. <code>--timeline</code> writes these counts to a file. <code>--decisions</code> is another run: prescale
      alone, with the settings given.
    </p>
    <noscript><p>The timeline needs JavaScript. The worst incidents are drawn further down without it.</p></noscript>
    <div class="card" data-scripted hidden>
      <div class="toolbar">
        <p><span id="range"></span> <span class="aside">${timeline.timezone}</span></p>
        <div class="buttons">${buttons}</div>
      </div>
      <div id="panels" tabindex="0" role="application" aria-label="Timeline" aria-describedby="gestures">
        <div id="parts"></div>
        ${FLEETS.map((fleet) => panel(subject, fleet))}
      </div>
      <div id="readout" aria-live="polite">
        <p id="moment"></p>
        <p id="reason">Point at a step, or tap it, to see why that count was chosen.</p>
      </div>
      <ul class="legend">
        ${key(areaSample('demand'), 'Demand')} ${key(lineSample('ours'), 'Ready with prescale')}
        ${key(lineSample('today'), 'Ready today')}
        ${key([areaSample('band'), lineSample('median')], `Forecast, ${band}`)}
        ${key(areaSample('unserved'), 'Unserved')}
        ${key(html`<path class="short" d="M-9 6v-2h4v-9h5v6h4v3h5v2z" />`, 'Share unserved')}
        ${key(html`<path class="burst" d="M0-5 4 0 0 5-4 0z" />`, 'Burst')}
        ${findings.trace.gaps > 0 && key(html`<path class="gap" d="M-10-4h20M-10 0h20M-10 4h20" />`, 'No data')}
      </ul>
    </div>
    <p class="aside" data-scripted hidden>
      <span id="gestures">
        To zoom, drag across, pinch, or click and then scroll. To move, Shift-drag or swipe. The arrow keys step, Page
        Up and Page Down move, + and − zoom, and 0 resets.
      </span>
      Each forecast is drawn at the time that it was for, ${lengthOfTime(timeline.leadMs)} after it was made. Where
      steps are too close to draw, the peaks and the worst-served steps stand for them.
      ${
        thinnedTo > 1 &&
        `To keep this file small, the timeline is thinned: of every ${lengthOfTime(thinnedTo * series.stepMs)} it keeps the peak, each side's worst-served step and a burst. All figures use every step.`
      }
    </p>
    ${jsonElement('series', series)}
  </section>`;
}

function panel({ names }: Subject, fleet: Fleet): Html {
  return html`<div class="panel">
    <p class="caption"><strong>${names[fleet]}</strong> <span id="${fleet}-state"></span></p>
    <div id="${fleet}-plot" class="plot"></div>
  </div>`;
}
