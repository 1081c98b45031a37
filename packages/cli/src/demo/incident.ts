import { DAY_MS, HOUR_MS, MINUTE_MS } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import {
  createRandom,
  type Engine,
  type ServingRun,
  simulateServing,
  simulateServingHpa,
} from '@prescale/core/simulate';
import { auto } from '@prescale/predictors';
import { type Arena, createArena, type Setup } from '../latency/world/arena.js';
import { levelAt } from '../latency/world/load-test.js';
import type { Requests } from '../latency/world/requests.js';

const DAYS = 5;
/** The spike's times of day. */
export const SPIKE = { fromMs: 6 * HOUR_MS, toMs: 6 * HOUR_MS + 45 * MINUTE_MS };
export const OBJECTIVE = { firstToken: '2s', perToken: '50ms' };
/** A node that is ordered as the spike starts is ready as it ends. */
export const POLICY = { goal: '1%', lead: '40m', maxReplicas: 100 };

const SEED = 1;
const START = Date.UTC(2025, 0, 6);
/** About a model of 8 billion parameters on one H100. prescale is told none of it. */
const ENGINE: Engine = {
  stepMs: 7.2,
  promptTokenMs: 0.03,
  outputTokenMs: 0.03,
  contextTokenMs: 3.3e-5,
  batch: 128,
  cacheTokens: 400_000,
};
const [INPUT_TOKENS, OUTPUT_TOKENS] = [4000, 2000];
/** Requests a second. The usual demand takes about 20 replicas. */
const [USUAL_DEMAND, SPIKE_DEMAND] = [21, 40];
const [RISE_MS, FALL_MS] = [4 * MINUTE_MS, 10 * MINUTE_MS];
const BUSIEST_MS = 14 * HOUR_MS;
/** The days that every scaler has to learn in. */
const WARMUP = '2d';
/** The share of a replica's load-tested capacity that the HPA aims at. */
export const HPA_LOAD = 0.7;

/** The same requests, under each scaler. */
export interface Incident {
  readonly arena: Arena;
  readonly goal: number;
  readonly prescale: ServingRun;
  /** The requests a second that prescale ended by taking a replica to serve. */
  readonly learned: number;
  readonly hpa: ServingRun;
  /** Its running plus waiting requests for each replica. */
  readonly hpaTarget: number;
}

/** A gentle daily wave with 3% noise, and each morning a spike that varies by a tenth. */
function generateRequests(): Requests {
  const random = createRandom(SEED);
  const heights = Array.from({ length: DAYS }, () => SPIKE_DEMAND * (0.9 + 0.2 * random.uniform()));
  const values = Float64Array.from({ length: (DAYS * DAY_MS) / MINUTE_MS }, (_, step) => {
    const [day, time] = [Math.floor((step * MINUTE_MS) / DAY_MS), (step * MINUTE_MS) % DAY_MS];
    const usual = USUAL_DEMAND * (1 + 0.15 * Math.cos((2 * Math.PI * (time - BUSIEST_MS)) / DAY_MS));
    const spike = Math.max(0, Math.min(1, (time - SPIKE.fromMs) / RISE_MS, (SPIKE.toMs - time) / FALL_MS));
    return (usual + spike * heights[day]!) * (1 + 0.03 * random.normal());
  });
  const always = (tokens: number): Float64Array => values.map(() => tokens);
  const tokens = { inputTokens: always(INPUT_TOKENS), outputTokens: always(OUTPUT_TOKENS), cachedTokens: always(0) };
  return { start: START, stepMs: MINUTE_MS, values, ...tokens };
}

/** Runs the real pipeline, which is given the objective and no capacity, and the HPA on the generated days. */
export async function replayIncident(): Promise<Incident> {
  let learned = NaN;
  const { setup, prescale } = await simulateServing({
    ...{ trace: generateRequests(), engine: ENGINE, warmup: WARMUP },
    ...{ ...POLICY, objective: OBJECTIVE, predictor: auto() },
    onFrame: ({ decision }) => void (learned = decision?.demands.demand?.learned?.requestsPerSecond ?? learned),
  });
  const goal = resolveSizing(POLICY).goal!;
  const arena = createArena(setup as Setup, goal);
  const hpaTarget = Math.round(levelAt(arena.test, HPA_LOAD).running);
  const hpa = simulateServingHpa(setup, { averageValue: hpaTarget, maxReplicas: POLICY.maxReplicas });
  return { arena, goal, prescale, learned, hpa, hpaTarget };
}
