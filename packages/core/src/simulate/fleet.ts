import type { Backend } from '../contracts/backend.js';
import type { MetricSource, SignalKind } from '../contracts/source.js';
import { PaperFleet } from '../fleet/paper-fleet.js';
import type { Sizing } from '../options/sizing-options.js';
import { roundUp } from '../sizing/round-up.js';
import type { World } from './drive.js';
import type { FleetSetup } from './score.js';
import { stepAt, type Trace } from './trace.js';

/** A fleet that drops what it cannot serve, so its demand is the trace's whatever the count. */
export function droppingWorld(
  { trace, capacityPerReplica, leadMs }: FleetSetup,
  kind: SignalKind,
  sizing: Sizing,
): World & { fleet: PaperFleet; desired: Int32Array } {
  const fleet = new PaperFleet(leadMs, startingReplicas(trace, capacityPerReplica, sizing));
  const desired = new Int32Array(trace.values.length);
  const [demand, sides] = [seriesSource(trace, trace.values, kind), sideSources(trace, kind)];
  const plugins = { demand, sides, capacityPerReplica, backend: fleetBackend(fleet) };
  return { trace, plugins, fleet, desired, after: (_, step) => void (desired[step] = fleet.requested) };
}

/** A trace's side signals as sources. */
export function sideSources(trace: Trace, kind: SignalKind): Record<string, MetricSource> {
  const sides = Object.entries(trace.sides ?? {});
  return Object.fromEntries(sides.map(([name, values]) => [name, seriesSource(trace, values, kind)]));
}

/** One series on a trace's steps as a source. */
export function seriesSource(trace: Trace, values: ArrayLike<number>, kind: SignalKind): MetricSource {
  return {
    kind,
    read({ now }) {
      const value = values[stepAt(trace, now)] ?? NaN;
      return Promise.resolve(Number.isNaN(value) ? { missing: 'a gap in the trace' } : { time: now, value });
    },
  };
}

/** A fleet as a backend. */
export function fleetBackend(fleet: PaperFleet): Backend {
  return {
    observe: ({ now }) => Promise.resolve(fleet.capacityAt(now)),
    scaleTo(count, { now }) {
      fleet.scaleTo(count, now);
      return Promise.resolve({ accepted: count });
    },
  };
}

/** What is running when a trace begins: enough for its first value. */
export function startingReplicas({ values }: Trace, capacityPerReplica: number, sizing: Sizing): number {
  const needed = roundUp((values[0] || 0) / (capacityPerReplica * sizing.targetUtilization));
  return Math.min(sizing.maxReplicas, Math.max(sizing.minReplicas, needed));
}
