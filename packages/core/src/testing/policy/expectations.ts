import type { LatencyKind } from '../../contracts/servers.js';
import { formatShare } from '../../frame/decision.js';
import { optionError } from '../../options/check-options.js';
import { durationSchema } from '../../options/schema.js';
import { type Duration, formatDuration, parseDuration } from '../../time/duration.js';
import { AMOUNT, checkArguments, COUNT, TEXT } from '../arguments.js';
import { type Breach, firstBreach, flap, overspend, poorService, replicas, tooFewReady } from './breaches.js';
import { judgedBy, lateness } from './lateness.js';
import { indexAt, type Played, type Step } from './step.js';
import { timelineAround } from './timeline.js';
import { nameOf, timesOf, type When } from './times.js';

/** A latency that most requests are to meet: `{ percent: 99, within: '2s' }`. One that gives up does not. */
export interface LatencyCheck {
  /** The share of requests, from 0 to 100. */
  readonly percent: number;
  /** The limit. It need not be the objective's. */
  readonly within: Duration;
}

const LATENCY_WORDS: Readonly<Record<LatencyKind, string>> = {
  firstToken: 'first tokens within',
  perToken: 'answers to have each token within',
  latency: 'whole answers within',
};

const PERCENT = { ...AMOUNT, maximum: 100 };

/** Checks of what was played. One that fails throws, with the timeline around the step that broke it. They chain. */
export interface Expectations {
  /** Enough replicas are ready then for the demand of that moment, or else the number in `replicas`. */
  readyBy(when: When, options?: { replicas?: number }): Expectations;
  /** No more than `replicas` are requested then. */
  downBy(when: When, options: { replicas: number }): Expectations;
  /** More replicas than this are never requested. */
  neverAbove(replicas: number): Expectations;
  /** Fewer replicas than this are never requested. */
  neverBelow(replicas: number): Expectations;
  /** At least this many replicas are ready at every step. */
  alwaysReady(replicas: number): Expectations;
  /**
   * The count never rises `within` some time of a fall, or does so `atMost` that many times. Default: the lead, and at
   * least two steps.
   */
  noFlapping(options?: { within?: Duration; atMost?: number }): Expectations;
  /** It costs no more than this, booting replicas included. */
  atMostGpuHours(hours: number): Expectations;
  /** It serves this `percent` of all demand, from 0 to 100. With `serving`, within the objective. */
  servesAtLeast(options: { percent: number }): Expectations;
  /** No more demand goes unserved, or misses the objective, than the policy's `goal` allows. */
  meetsGoal(): Expectations;
  /** With `serving`: this `percent` of first tokens come `within` a time of the request. */
  firstToken(check: LatencyCheck): Expectations;
  /** With `serving`: this `percent` of answers have a mean time for a token that is `within` a limit. */
  perToken(check: LatencyCheck): Expectations;
  /** With `serving`: this `percent` of whole answers come `within` a time of the request. */
  latency(check: LatencyCheck): Expectations;
  /** A rule of your own holds at every step. `description` names it in a failure. */
  always(description: string, holds: (step: Step) => boolean): Expectations;
}

/** `steps` are those of `played` that are judged. */
export function expectationsOf(played: Played, steps: readonly Step[]): Expectations {
  function judge(expected: string, breach: Breach | undefined): Expectations {
    if (breach) throw breachError(played, expected, breach);
    return expectations;
  }

  function stepsAt(when: When): Step[] {
    const found = timesOf(when, played).map((time) => played.steps[indexAt(played, time)]!);
    const judged = found.filter((step) => steps.includes(step));
    if (judged.length === 0) throw optionError([when], 'is outside the hours that were chosen with between');
    return judged;
  }

  /** A check that one count bounds every step. */
  function bound(method: string, count: number, expected: string, test: typeof moreThan): Expectations {
    checkArguments(method, { replicas: count }, { replicas: COUNT }, ['replicas']);
    const breach = firstBreach(steps, (step) => test(count, step));
    return judge(expected, breach);
  }

  function inTime(kind: LatencyKind, check: LatencyCheck): Expectations {
    const within = durationSchema('The limit', '1ms', '1d');
    checkArguments(kind, check, { percent: PERCENT, within }, ['percent', 'within']);
    if (!played.judge) throw optionError([kind], 'needs servers with latency: give play the option serving');
    if (!played.judge.kinds.includes(kind))
      throw optionError([kind], `is not measured by this engine. Use ${played.judge.kinds.join(' or ')}`);
    if (!steps.some(({ demand }) => demand)) throw optionError([kind], 'has no demand to judge by');
    const judged = judgedBy(played, played.judge, { [kind]: parseDuration(check.within) });
    const breach = lateness(judged, steps, check.percent);
    if (breach) throw breachError(judged, `${check.percent}% of ${LATENCY_WORDS[kind]} ${check.within}`, breach);
    return expectations;
  }

  const unservedOver = (percent: number) => (played.judge ? lateness : poorService)(played, steps, percent);
  const hadRequested = ({ requested }: Step) => `it had requested ${replicas(requested)}`;
  const moreThan = (most: number, step: Step) => step.requested > most && hadRequested(step);
  const lessThan = (least: number, step: Step) => step.requested < least && hadRequested(step);
  const fewerReady = (least: number, { ready }: Step) => ready < least && `it had ${replicas(ready)} ready`;

  const expectations: Expectations = {
    readyBy(when, options = {}) {
      checkArguments('readyBy', options, { replicas: COUNT });
      const { replicas: least } = options;
      const test = (step: Step) => (least === undefined ? tooFewReady(played, step) : fewerReady(least, step));
      const what = least === undefined ? 'enough replicas' : replicas(least);
      return judge(`${what} ready by ${when}`, firstBreach(stepsAt(when), test));
    },
    downBy(when, options) {
      checkArguments('downBy', options, { replicas: COUNT }, ['replicas']);
      const breach = firstBreach(stepsAt(when), (step) => moreThan(options.replicas, step));
      return judge(`at most ${replicas(options.replicas)} by ${when}`, breach);
    },
    neverAbove: (most) => bound('neverAbove', most, `never to be above ${replicas(most)}`, moreThan),
    neverBelow: (least) => bound('neverBelow', least, `never to be below ${replicas(least)}`, lessThan),
    alwaysReady: (least) => bound('alwaysReady', least, `${replicas(least)} to be ready throughout`, fewerReady),
    noFlapping(options = {}) {
      checkArguments('noFlapping', options, { within: durationSchema('The window', '1s', '3650d'), atMost: COUNT });
      const { atMost = 0, within = formatDuration(Math.max(played.leadMs, 2 * played.stepMs)) } = options;
      if (parseDuration(within) <= played.stepMs) {
        throw optionError(
          ['noFlapping', 'within'],
          `must be over a step, ${formatDuration(played.stepMs)}, to see a flap`,
        );
      }
      const what = atMost === 0 ? 'no flapping' : `at most ${atMost} flap${atMost === 1 ? '' : 's'}`;
      return judge(`${what} within ${within}`, flap(played, steps, parseDuration(within), atMost));
    },
    atMostGpuHours(hours) {
      checkArguments('atMostGpuHours', { hours }, { hours: AMOUNT }, ['hours']);
      return judge(`at most ${hours} GPU-hours`, overspend(played, steps, hours));
    },
    servesAtLeast(options) {
      checkArguments('servesAtLeast', options, { percent: PERCENT }, ['percent']);
      if (!steps.some(({ demand }) => demand)) throw optionError(['servesAtLeast'], 'has no demand to judge by');
      return judge(`${options.percent}% of demand to be served`, unservedOver(options.percent));
    },
    meetsGoal() {
      const { goal } = played;
      if (goal === undefined) throw optionError(['meetsGoal'], "needs a policy with a goal, such as goal: '1%'");
      if (!steps.some(({ demand }) => demand)) throw optionError(['meetsGoal'], 'has no demand to judge by');
      const what = played.judge ? 'requests to miss the objective' : 'demand to go unserved';
      return judge(`at most ${formatShare(goal)} of ${what}`, unservedOver(100 - 100 * goal));
    },
    firstToken: (check) => inTime('firstToken', check),
    perToken: (check) => inTime('perToken', check),
    latency: (check) => inTime('latency', check),
    always(description, holds) {
      checkArguments('always', { description }, { description: TEXT }, ['description']);
      const breach = firstBreach(steps, (step) => {
        const verdict: unknown = holds(step);
        if (typeof verdict !== 'boolean') throw optionError(['always'], 'needs a function that returns true or false');
        return !verdict && 'that did not hold';
      });
      return judge(`"${description}" at every step`, breach);
    },
  };
  return expectations;
}

/** Test runners know an error of this name for a failed check, not a fault of the test. */
export function breachError(played: Played, expected: string, { step, found }: Breach): Error {
  const timeline = timelineAround(played, indexAt(played, step.time));
  const error = new Error(`Expected ${expected}, but at ${nameOf(step.time, played)} ${found}.\n\n${timeline}\n`);
  return Object.assign(error, { name: 'AssertionError' });
}
