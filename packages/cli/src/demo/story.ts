import { DAY_MS, MINUTE_MS } from '@prescale/core';
import type { ServingRun } from '@prescale/core/simulate';
import { figure, percent, plural } from '../text/format.js';
import type { Paint } from '../text/paint.js';
import { table } from '../text/table.js';
import { wrap } from '../text/wrap.js';
import { clockTime, type Day, daysOf } from './days.js';
import { HPA_LOAD, type Incident, OBJECTIVE, SPIKE } from './incident.js';
import { chartLastMorning } from './last-morning.js';

const WIDTH = 79;
const TITLE_WIDTH = 15;

/** The demo's lines. Each figure and each claim is worked out from the run. */
export function tellStory(incident: Incident, paint: Paint): string[] {
  const { arena, hpa, prescale } = incident;
  const runs = Object.entries({ HPA: hpa, prescale });
  const byDay = runs.map(([name, run]) => ({ name, days: daysOf(arena.setup.trace, run) }));
  const heads = byDay[0]!.days.map((_, day) => `day ${day + 1}`);
  const daily = (title: string, cellOf: (day: Day) => string): string[] =>
    table([[title.padEnd(TITLE_WIDTH), ...heads], ...byDay.map(({ name, days }) => [name, ...days.map(cellOf)])]);
  const scored = `Days ${arena.setup.warmupMs / DAY_MS + 1} to ${heads.length}`;

  return [
    wrap(setting(incident, heads.length), WIDTH),
    wrap(scalers(incident), WIDTH),
    chartLastMorning(incident, paint),
    daily('Requests missed', ({ missed }) => percent(missed, 1)),
    daily('GPU-hours', ({ replicaHours }) => figure(replicaHours)),
    table([
      [scored, 'missed the objective', 'GPU-hours'],
      ...runs.map(([name, { score }]) => [name, percent(score.missed, 1), figure(score.replicaHours)]),
    ]),
    wrap(verdict(incident), WIDTH),
    [`Try your own requests: ${paint('bold', 'prescale backtest --help')}`],
  ].flatMap((block, index) => (index === 0 ? block : ['', ...block]));
}

function setting({ arena, goal }: Incident, days: number): string {
  return (
    `${plural(days, 'generated day')} for a simulated LLM server. It owes ${percent(1 - goal)} of requests a first ` +
    `token within ${OBJECTIVE.firstToken}, and then ${OBJECTIVE.perToken} a token. ` +
    `Demand spikes at ${clockTime(SPIKE.fromMs)} and is back to normal by ${clockTime(SPIKE.toMs)}. ` +
    `A new GPU node takes ${plural(arena.setup.leadMs / MINUTE_MS, 'minute')} to serve.`
  );
}

function scalers({ hpaTarget }: Incident): string {
  return (
    `prescale is given that objective, and no capacity. The HPA aims at ${hpaTarget} running and waiting requests ` +
    `for each replica, which a load test found at ${percent(HPA_LOAD)} of its limit.`
  );
}

function verdict({ arena, goal, learned, prescale, hpa }: Incident): string {
  const [ours, theirs] = [prescale, hpa].map((run) => percent(daysOf(arena.setup.trace, run)[0]!.missed, 1));
  const record = ({ score }: ServingRun): string => (score.missed <= goal ? 'met' : 'missed');
  const change = prescale.score.replicaHours / hpa.score.replicaHours - 1;
  return [
    `On day 1 nobody could have known: prescale missed ${ours}, and the HPA ${theirs}.`,
    `After ${plural(arena.setup.warmupMs / DAY_MS, 'day')} of learning, prescale ${record(prescale)} the goal of ${percent(goal)} and the HPA ${record(hpa)} it.`,
    `prescale used ${percent(Math.abs(change))} ${change > 0 ? 'more' : 'fewer'} GPU-hours in that time.`,
    `It found that a replica serves ${learned.toFixed(1)} requests a second, and the load test ${arena.test.limit.arrived.toFixed(1)}.`,
  ].join(' ');
}
