import type { Advice, Verdict } from '../../findings/findings.js';
import { figure, percent, plural } from '../../text/format.js';
import { type Html, html } from '../html.js';
import type { Subject } from '../subject.js';
import { amount, lengthOfTime } from '../words.js';

const BADGES: Record<Verdict['kind'], string> = {
  saves: 'Worth a trial',
  retune: 'Retune what you have',
  keep: 'No gain from prescale',
  'too-short': 'No verdict yet',
};

/** The first screen: what was looked at, the verdict, and the figures behind it. */
export function verdictHeader(subject: Subject): Html {
  const { findings, timeline, wallClock, timeAt } = subject;
  const { verdict, advice, trace } = findings;
  const days = new Set([0, trace.steps - 1].map((step) => wallClock.date(timeAt(step))));
  return html`<header>
    <p class="subject">
      <span><strong>prescale</strong> backtest of <span id="label">${timeline.label}</span></span>
      <span>${[...days].join(' to ')}</span>
    </p>
    <p class="badge ${verdict.kind}">${BADGES[verdict.kind]}</p>
    <h1>${verdict.sentence}</h1>
    ${
      verdict.notes.length > 0 &&
      html`<ul class="notes">
        ${verdict.notes.map((note) => html`<li>${note}</li>`)}
      </ul>`
    }
    ${advice ? judgedFigures(subject, advice) : firstFigures(subject)}
  </header>`;
}

function judgedFigures({ findings: { verdict }, wallClock }: Subject, { later, today, judgedOn }: Advice): Html {
  const { saving } = verdict;
  const against = 'in GPU-hours, against an HPA or fixed fleet that serves as well';
  const price = later.costPerMonth && later.costPerMonth / later.gpuHoursPerMonth;
  return html`<dl class="figures">
      ${saving !== undefined && keyFigure('Saving at equal service', percent(saving), against, 'lead')}
      ${compared('Demand unserved', percent(later.unserved, 2), percent(today.unserved, 2))}
      ${compared('GPU-hours a month', figure(later.gpuHoursPerMonth), figure(today.gpuHoursPerMonth))}
      ${!!price && compared('Cost a month', figure(later.costPerMonth), figure(today.costPerMonth!))}
    </dl>
    <p class="aside">
      Measured from ${wallClock.moment(Date.parse(judgedOn.from))} on, with settings chosen on the history before that.
      ${!!price && `A GPU-hour costs ${price < 0.1 ? amount(price) : figure(price, 2)}.`}
    </p>`;
}

function firstFigures({ findings: { trace, gpusPerReplica }, timeline }: Subject): Html {
  const [ours, today] = [timeline.ours.score, timeline.today.score];
  const knownMs = (trace.steps - trace.missingSteps) * timeline.trace.stepMs;
  return html`<dl class="figures">
      ${keyFigure('History', lengthOfTime(knownMs), `${plural(trace.steps, 'step')} of ${trace.step}`)}
      ${compared('Demand unserved', percent(ours.unserved, 2), percent(today.unserved, 2))}
      ${compared('GPU-hours', amount(ours.replicaHours * gpusPerReplica), amount(today.replicaHours * gpusPerReplica))}
    </dl>
    <p class="aside">With the settings that were given. This shows how each behaves, not what either would save.</p>`;
}

function compared(name: string, ours: string, today: string): Html {
  return html`<div>
    <dt>${name}</dt>
    <dd class="side">Today <strong>${today}</strong></dd>
    <dd class="side ours">prescale <strong>${ours}</strong></dd>
  </div>`;
}

function keyFigure(name: string, value: string, detail: string, className = ''): Html {
  return html`<div class="${className}">
    <dt>${name}</dt>
    <dd class="value">${value}</dd>
    <dd>${detail}</dd>
  </div>`;
}
