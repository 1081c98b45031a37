import { MINUTE_MS } from '@prescale/core';
import type { Simulation } from '@prescale/core/simulate';
import { figure, percent, plural } from '../text/format.js';
import type { Paint } from '../text/paint.js';
import { table } from '../text/table.js';
import { wrap } from '../text/wrap.js';
import { SPIKE } from './incident.js';
import { chartLastMorning } from './last-morning.js';
import { clockTime, type Requests, requestsOf, spikesOf } from './mornings.js';

const WIDTH = 79;

/** The demo's lines. Each figure and each claim is worked out from the run. */
export function tellStory(simulation: Simulation, paint: Paint): string[] {
  const { setup, hpa, prescale } = simulation;
  const [ours, theirs] = [spikesOf(setup, prescale), spikesOf(setup, hpa)];
  const setting =
    `${plural(ours.length, 'generated day')} for a fleet of about ${figure(hpa.score.replicas)} GPUs. ` +
    `Demand spikes at ${clockTime(SPIKE.fromMs)} and is back to normal by ${clockTime(SPIKE.toMs)}. ` +
    `A new GPU node takes ${plural(setup.leadMs / MINUTE_MS, 'minute')} to serve.`;
  const verdict = [
    firstDay(ours[0]!, theirs[0]!),
    record('prescale', ours),
    record('the HPA', theirs),
    bill(simulation),
  ];

  return [
    wrap(setting, WIDTH),
    chartLastMorning(simulation, paint),
    table([
      ['Spike dropped on', ...ours.map((_, day) => `day ${day + 1}`)],
      ['HPA', ...theirs.map(shareDropped)],
      ['prescale', ...ours.map(shareDropped)],
    ]),
    table([
      [`All ${plural(ours.length, 'day')}`, 'requests dropped', 'GPU-hours'],
      ...Object.entries({ HPA: hpa, prescale }).map(([name, run]) => [
        name,
        figure(requestsOf(setup, run).dropped),
        figure(run.score.replicaHours),
      ]),
    ]),
    wrap(verdict.join(' '), WIDTH),
    [`Try your own demand: ${paint('bold', 'prescale backtest demand.csv --capacity N')}`],
  ].flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}

function shareDropped({ total, dropped }: Requests): string {
  return percent(dropped / total);
}

function firstDay(ours: Requests, theirs: Requests): string {
  const shares = `prescale dropped ${shareDropped(ours)} of the spike, and the HPA ${shareDropped(theirs)}`;
  return `On day 1 nobody could have known: ${shares}.`;
}

function record(name: string, spikes: readonly Requests[]): string {
  const missed = spikes.filter(({ dropped }) => dropped > 0).length;
  const lastMiss = spikes.findLastIndex(({ dropped }) => dropped > 0) + 1;
  const subject = name.replace(/^the/, 'The');
  if (missed === spikes.length) return `${subject} missed it every day.`;
  if (lastMiss === spikes.length) return `${subject} missed it on ${missed} of ${plural(spikes.length, 'day')}.`;
  return `From day ${lastMiss + 1} on, ${name} had the capacity ready and served it in full.`;
}

function bill({ prescale, hpa }: Simulation): string {
  const change = prescale.score.replicaHours / hpa.score.replicaHours - 1;
  return `In all, prescale used ${percent(Math.abs(change), 1)} ${change > 0 ? 'more' : 'fewer'} GPU-hours.`;
}
