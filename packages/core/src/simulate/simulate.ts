import type { LoopEvent } from '../contracts/context.js';
import type { Predictor } from '../contracts/predictor.js';
import type { MetricSource, SignalKind } from '../contracts/source.js';
import { autoscalerSchema, createAutoscaler, type Policy } from '../create-autoscaler.js';
import type { Frame } from '../frame/frame.js';
import { checkOptions } from '../options/check-options.js';
import { demandsProperties } from '../options/demand-options.js';
import { durationSchema, type Schema } from '../options/schema.js';
import { resolveSizing, sizingSchema } from '../options/sizing-options.js';
import { type Duration, formatDuration, parseDuration } from '../time/duration.js';
import { PaperFleet } from '../fleet/paper-fleet.js';
import { fleetBackend, startingReplicas } from './fleet.js';
import { type ForecastLog, ForecastRecorder } from './forecast-log.js';
import { simulateHpa } from './hpa.js';
import { simulateOracle } from './oracle.js';
import { type FleetSetup, simulateCounts, type FleetRun } from './score.js';
import { type Trace, traceSchema } from './trace.js';
import { createVirtualClock, yieldTurn } from './virtual-clock.js';

/** A trace, and the policy to try on it. `maxReplicas` may be left out. */
export interface SimulateOptions extends Policy {
  /** The demand to serve. Its step is the loop's interval. */
  trace: Trace;
  /** What one replica serves at 100%, in the trace's unit. */
  capacityPerReplica: number;
  /** What forecasts the demand. Default: the last value. */
  predictor?: Predictor;
  /** What the trace measures. Default `arrivals`. */
  kind?: Extract<SignalKind, 'arrivals' | 'concurrency'>;
  /** The opening stretch that is decided but not scored. Default `0s`. */
  warmup?: Duration;
  /** Called after each step. */
  onFrame?: (frame: Frame, step: number) => void;
  /** Called with each of the loop's events. */
  onEvent?: (event: LoopEvent) => void;
  /** Ends the simulation early, rejecting with the signal's reason. */
  signal?: AbortSignal;
}

/** prescale's run, with what it foresaw at each step. */
export interface PrescaleRun extends FleetRun {
  /** The median, made at each step for one lead later. NaN where there was none. */
  readonly forecast: Float64Array;
  /** The same, at the order quantile. */
  readonly upper: Float64Array;
  /** 1 during a burst. */
  readonly burst: Uint8Array;
}

/** prescale beside its two yardsticks. */
export interface Simulation {
  /** The terms, for running other scalers on them. */
  readonly setup: FleetSetup;
  /** For `replaySizing`. */
  readonly forecasts: ForecastLog;
  /** The policy's run. */
  readonly prescale: PrescaleRun;
  /** A Kubernetes HPA with its default behaviour, and the same target and limits. */
  readonly hpa: FleetRun;
  /** The cheapest run that serves everything within the limits, made knowing the future. */
  readonly oracle: FleetRun;
}

/** What every simulation takes, besides the sizing options. */
export const replayProperties: Record<string, Schema> = {
  trace: traceSchema,
  warmup: durationSchema('The opening stretch that is decided but not scored. Default 0s', '0s', '3650d', '0s'),
  predictor: autoscalerSchema.properties.predictor,
  stages: autoscalerSchema.properties.stages,
  onFrame: { description: 'A function to call after each step' },
  onEvent: { description: 'A function to call with each event' },
  signal: { description: 'An AbortSignal that ends the simulation early' },
};

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['trace', 'capacityPerReplica'],
  properties: {
    ...replayProperties,
    capacityPerReplica: demandsProperties().capacityPerReplica!,
    kind: {
      enum: ['arrivals', 'concurrency'],
      default: 'arrivals',
      description: 'What the trace measures. Default arrivals',
    },
    ...sizingSchema.properties,
  },
};

/** Steps between turns of the host's event loop. */
export const STEPS_A_TURN = 64;

/** Runs the live loop over a trace, on a virtual clock and a model fleet. The same input gives the same result. */
export async function simulate(options: SimulateOptions): Promise<Simulation> {
  checkOptions(schema, options);
  const { trace, capacityPerReplica, predictor, kind = 'arrivals', warmup = '0s', ...rest } = options;
  const { onFrame, onEvent, signal, stages, ...sizingOptions } = rest;
  const { leadMs, minReplicas, maxReplicas, targetUtilization } = resolveSizing(sizingOptions);
  const averageValue = capacityPerReplica * targetUtilization;
  const { length } = trace.values;

  const setup = { trace, capacityPerReplica, leadMs, warmupMs: parseDuration(warmup) };
  const fleet = new PaperFleet(leadMs, startingReplicas(setup, { minReplicas, maxReplicas, targetUtilization }));
  const forecasts = new ForecastRecorder(kind, length);
  const clock = createVirtualClock(trace.start);
  const sides = Object.entries(trace.sides ?? {}).map(
    ([name, values]) => [name, replaying(trace, values, kind)] as const,
  );
  const autoscaler = createAutoscaler({
    ...sizingOptions,
    maxReplicas,
    stages,
    demand: replaying(trace, trace.values, kind),
    sides: Object.fromEntries(sides),
    capacityPerReplica,
    predictor,
    backend: fleetBackend(fleet),
    clock,
    interval: formatDuration(trace.stepMs),
  });
  if (onEvent) autoscaler.events$.subscribe(onEvent);

  const desired = new Int32Array(length);
  const [forecast, upper, burst] = [new Float64Array(length), new Float64Array(length), new Uint8Array(length)];
  for (let step = 0; step < length; step++) {
    if (step % STEPS_A_TURN === 0) await yieldTurn();
    signal?.throwIfAborted();
    clock.set(trace.start + step * trace.stepMs);
    const frame = await autoscaler.tick();
    const seen = frame.decision?.demands.demand;
    desired[step] = fleet.requested;
    forecast[step] = seen?.forecast ?? NaN;
    upper[step] = seen?.upper ?? NaN;
    burst[step] = frame.plan.burst ? 1 : 0;
    forecasts.write(step, frame);
    onFrame?.(frame, step);
  }

  return {
    setup,
    forecasts,
    prescale: { ...simulateCounts(setup, desired), forecast, upper, burst },
    hpa: simulateHpa(setup, { averageValue, minReplicas: Math.max(1, minReplicas), maxReplicas }),
    oracle: simulateOracle(setup, { minReplicas, maxReplicas }),
  };
}

/** A source that knows only the value at the present step, so that nothing can look ahead. */
export function replaying({ start, stepMs }: Trace, values: ArrayLike<number>, kind: SignalKind): MetricSource {
  return {
    kind,
    read({ now }) {
      const value = values[Math.round((now - start) / stepMs)] ?? NaN;
      return Promise.resolve(Number.isNaN(value) ? { missing: 'a gap in the trace' } : { time: now, value });
    },
  };
}
