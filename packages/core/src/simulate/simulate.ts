import type { SignalKind } from '../contracts/source.js';
import type { Frame } from '../frame/frame.js';
import { checkOptions } from '../options/check-options.js';
import { demandsProperties } from '../options/demand-options.js';
import { durationSchema, type Schema } from '../options/schema.js';
import { resolveSizing, sizingOf, sizingSchema } from '../options/sizing-options.js';
import { type Duration, parseDuration } from '../time/duration.js';
import { driveAutoscaler, type RunOptions } from './drive.js';
import { droppingWorld } from './fleet.js';
import { type ForecastLog, ForecastRecorder } from './forecast-log.js';
import { simulateHpa } from './hpa.js';
import { simulateOracle } from './oracle.js';
import { type FleetSetup, simulateCounts, type FleetRun } from './score.js';
import { type Trace, traceSchema } from './trace.js';

/** A trace, and the policy to try on it. `maxReplicas` may be left out. */
export interface SimulateOptions extends RunOptions {
  /** The demand to serve. Its step is the loop's interval. */
  trace: Trace;
  /** What one replica serves at 100%, in the trace's unit. */
  capacityPerReplica: number;
  /** What the trace measures. Default `arrivals`. */
  kind?: Extract<SignalKind, 'arrivals' | 'concurrency'>;
  /** The opening stretch that is decided but not scored. Default `0s`. */
  warmup?: Duration;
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

/** What every simulation takes. */
export const simulationProperties: Record<string, Schema> = {
  trace: traceSchema,
  warmup: durationSchema('The opening stretch', '0s', '3650d'),
  predictor: {},
  stages: { type: 'array' },
  onFrame: {},
  onEvent: {},
  signal: {},
  ...sizingSchema.properties,
};

const schema: Schema = {
  type: 'object',
  additionalProperties: false,
  required: ['trace', 'capacityPerReplica'],
  properties: {
    ...simulationProperties,
    capacityPerReplica: demandsProperties().capacityPerReplica!,
    kind: { enum: ['arrivals', 'concurrency'] },
  },
};

/** Runs the live loop over a trace, on a virtual clock and a model fleet. The same input gives the same result. */
export async function simulate(options: SimulateOptions): Promise<Simulation> {
  checkOptions(schema, options);
  const { trace, capacityPerReplica, kind = 'arrivals', warmup = '0s', ...run } = options;
  const sizing = resolveSizing(sizingOf(run));
  const { leadMs, minReplicas, maxReplicas, targetUtilization } = sizing;
  const setup = { trace, capacityPerReplica, leadMs, warmupMs: parseDuration(warmup) };
  const world = droppingWorld(setup, kind, sizing);

  const { length } = trace.values;
  const forecasts = new ForecastRecorder(kind, length);
  const [forecast, upper, burst] = [new Float64Array(length), new Float64Array(length), new Uint8Array(length)];
  function onFrame(frame: Frame, step: number): void {
    const seen = frame.decision?.demands.demand;
    forecast[step] = seen?.forecast ?? NaN;
    upper[step] = seen?.upper ?? NaN;
    burst[step] = frame.plan.burst ? 1 : 0;
    forecasts.write(step, frame);
    run.onFrame?.(frame, step);
  }
  await driveAutoscaler(world, { ...run, onFrame });

  const averageValue = capacityPerReplica * targetUtilization;
  return {
    setup,
    forecasts,
    prescale: { ...simulateCounts(setup, world.desired), forecast, upper, burst },
    hpa: simulateHpa(setup, { averageValue, minReplicas: Math.max(1, minReplicas), maxReplicas }),
    oracle: simulateOracle(setup, { minReplicas, maxReplicas }),
  };
}
