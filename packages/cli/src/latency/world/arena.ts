import { HOUR_MS, SECOND_MS } from '@prescale/core';
import { replayServing, type ServingRun, type ServingScaler, type ServingSetup } from '@prescale/core/simulate';
import { roundUp } from '../../compare/peers/steps.js';
import { loadTest, type LoadTest } from './load-test.js';
import { meanMix, type Mix, mixAt, type Requests, requestsFrom, workMs } from './requests.js';

/** The setup of a backtest, whose trace has every count of tokens. */
export interface Setup extends ServingSetup {
  readonly trace: Requests;
  readonly warmupMs: number;
}

/** A run whose series begin at the first step that is scored. */
export type Played = Omit<ServingRun, 'missedBy'>;

/** The world that every scaler but prescale is played in, and what is known of it beforehand. */
export interface Arena {
  readonly setup: Setup;
  /** The first step that is played, and the first that is scored. */
  readonly playedFrom: number;
  readonly scoredFrom: number;
  readonly mix: Mix;
  readonly test: LoadTest;
  /** The work that arrives at each step, in mean requests a second. NaN in a gap. */
  readonly load: Float64Array;
  /** What a scaler has when its play begins. */
  readonly initialReplicas: number;
  /** About how many requests one play simulates, which is what it takes time for. */
  readonly effort: number;
  /** Steps are numbered as in the whole trace. */
  play(scaler: ServingScaler | Int32Array): Played;
}

/** Longer than any peer on the servers' own metrics remembers, so the rest of the warm-up need not be played. */
const RUN_UP_MS = 4 * HOUR_MS;
const USUAL_LOAD = 0.7;

export function createArena(setup: Setup, goal: number): Arena {
  const { trace, engine, warmupMs, leadMs } = setup;
  const scoredFrom = Math.round(warmupMs / trace.stepMs);
  const playedFrom = Math.max(0, scoredFrom - Math.ceil((RUN_UP_MS + leadMs) / trace.stepMs));
  const part = requestsFrom(trace, playedFrom);
  const mix = meanMix(part);
  const meanRate = part.values.reduce((sum, rate) => sum + (rate || 0), 0) / part.values.length;
  const test = loadTest(setup, mix, meanRate, goal);
  const load = trace.values.map((rate, t) => (rate * workMs(engine, mixAt(trace, t))) / workMs(engine, mix));
  const usualRate = USUAL_LOAD * test.limit.arrived;
  const initialReplicas = Math.max(1, roundUp((load[playedFrom] || 0) / usualRate));
  const seconds = trace.stepMs / SECOND_MS;
  const effort = part.values.reduce((sum, rate) => sum + seconds * Math.min(rate || 0, usualRate), 0);

  function play(scaler: ServingScaler | Int32Array): Played {
    const runUp = scoredFrom - playedFrom;
    const terms = { ...setup, trace: part, warmupMs: runUp * trace.stepMs };
    const run =
      typeof scaler === 'function'
        ? replayServing({ ...terms, initialReplicas }, (report, fleet, t) => scaler(report, fleet, playedFrom + t))
        : replayServing({ ...terms, initialReplicas: undefined }, scaler.subarray(playedFrom, trace.values.length));
    return playedOf(run, runUp);
  }
  return { setup, playedFrom, scoredFrom, mix, test, load, initialReplicas, effort, play };
}

export function playedOf({ desired, ready, requests, missed, reports, score }: ServingRun, from: number): Played {
  return {
    ...{ desired: desired.subarray(from), ready: ready.subarray(from), reports: reports.slice(from) },
    ...{ requests: requests.subarray(from), missed: missed.subarray(from), score },
  };
}
