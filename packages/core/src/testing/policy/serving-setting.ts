import { optionError } from '../../options/check-options.js';
import { limitsOf, type Objective } from '../../options/objective-options.js';
import { durationSchema, type Schema } from '../../options/schema.js';
import type { Sizing } from '../../options/sizing-options.js';
import { changeSchema, type Release } from '../../simulate/serving/engine.js';
import { capacityAtStep, replicasFor } from '../../simulate/serving/serving-capacity.js';
import { ServingPlayer } from '../../simulate/serving/serving-player.js';
import { servingSources } from '../../simulate/serving/serving-sources.js';
import { mixProperties, type PerStep, type RequestMix } from '../../simulate/serving/serving-trace.js';
import { latenciesOf, requireMeasurable, type ServingTerms, termsProperties } from '../../simulate/serving/setup.js';
import { stepAt } from '../../simulate/trace.js';
import { type Duration, parseDuration } from '../../time/duration.js';
import { COUNT } from '../arguments.js';
import { type Script, valuesOf } from '../script.js';
import { OutcomeLog } from './outcome-log.js';
import type { Scenario } from './scenario.js';
import type { Setting } from './setting.js';
import { type Span, timesOf, type When } from './times.js';

/** The model servers that a scenario's requests a second go to, and what those requests are like. */
export interface ServingOptions
  extends Pick<ServingTerms, 'engine' | 'bounds' | 'seed'>, Pick<RequestMix, 'spread' | 'evenlySpaced'> {
  /** The mean length of a prompt: a number, a function of time or a scenario. */
  readonly inputTokens: Script;
  /** The same, of an answer. */
  readonly outputTokens: Script;
  /** The same, of the part of a prompt that is cached. Default 0. */
  readonly cachedTokens?: Script;
  /** The engine's figures that change at some times: `{ '12:00': { stepMs: 11 } }`. Default: none. */
  readonly releases?: Readonly<Record<When, Release['engine']>>;
  /** How long a request waits in the queue before it gives up. Default `60s`. */
  readonly patience?: Duration;
  /** The replicas that served the scenario's history. Default: always as many as its demand filled to 70%. */
  readonly pastReplicas?: number;
}

export const servingSchema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['engine', 'inputTokens', 'outputTokens'],
  properties: {
    ...mixProperties,
    engine: termsProperties.engine!,
    bounds: termsProperties.bounds!,
    seed: termsProperties.seed!,
    releases: { type: 'object', additionalProperties: changeSchema },
    patience: durationSchema('How long a request waits before it gives up', '1ms', '6h'),
    pastReplicas: COUNT,
  },
};

interface SizedBy {
  readonly objective?: Objective;
  readonly capacityPerReplica?: number;
  readonly kind?: 'arrivals' | 'concurrency';
}

/** The demand is requests to model servers, which batch and queue them. The scenario's history is served first. */
export function servingSetting(
  scenario: Scenario,
  serving: ServingOptions,
  { objective, capacityPerReplica, kind = 'arrivals' }: SizedBy,
  { minReplicas, maxReplicas }: Sizing,
  span: Span,
): Setting {
  const { engine, pastReplicas } = serving;
  const { historySteps } = scenario;
  if (objective) requireMeasurable(engine, objective);
  const limits = limitsOf(objective ?? {});
  const terms = termsOf(scenario, serving, span);
  const log = new OutcomeLog(historySteps);
  const player = new ServingPlayer({ ...terms, twins: kind === 'concurrency' }, limits, log);

  const firstCapacity = capacityAtStep(terms, limits, 0);
  const enoughAt = (step: number): number => Math.max(1, replicasFor(player.rateAt(step), firstCapacity));
  for (let step = 0; step < historySteps; step++) player.playStep(() => pastReplicas ?? enoughAt(step));

  const demand = servingSources(terms.trace, player.reports)[kind];
  return {
    demands: capacityPerReplica === undefined ? { demand, objective } : { demand, capacityPerReplica },
    replicas: Math.min(maxReplicas, Math.max(minReplicas, enoughAt(historySteps))),
    capacityAt: (time) => capacityAtStep(terms, limits, stepAt(terms.trace, time)),
    serve: (ready) => player.playStep(() => ready),
    finish() {
      player.drain();
      const steps = player.reports.length - historySteps;
      return { kinds: latenciesOf(engine), missedOf: (own = limits) => log.sharesMissing(own, steps) };
    },
  };
}

function termsOf({ trace: rates }: Scenario, serving: ServingOptions, span: Span): ServingPlayer['terms'] {
  const { engine, bounds, seed, spread, evenlySpaced, patience = '60s', releases: changes = {} } = serving;
  const perStep = (name: 'inputTokens' | 'outputTokens' | 'cachedTokens'): PerStep => {
    const script = serving[name] ?? 0;
    if (typeof script !== 'number' && typeof script !== 'function' && !script.trace)
      throw optionError(['serving', name], 'must be a number, a function of time, or a scenario');
    const valueAt = valuesOf(script);
    return Float64Array.from(rates.values, (_, step) => valueAt(rates.start + step * rates.stepMs) ?? NaN);
  };
  const tokens = {
    inputTokens: perStep('inputTokens'),
    outputTokens: perStep('outputTokens'),
    cachedTokens: perStep('cachedTokens'),
  };
  // A step's requests arrive over the span that ends at its time.
  const releases = Object.entries(changes).flatMap(([when, change]) =>
    timesOf(when, span).map((time) => ({ at: time - rates.stepMs, engine: change })),
  );
  const trace = { ...rates, ...tokens, spread, evenlySpaced };
  return { trace, engine, releases, bounds, seed, patienceMs: parseDuration(patience) };
}
