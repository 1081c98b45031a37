import type { Backend } from '../contracts/backend.js';
import type { History } from '../contracts/predictor.js';
import type { Demand, Frame, Stage } from '../frame/frame.js';
import { type Reading, readSource } from '../history/read-source.js';
import { type DemandSpec, type DemandsOptions, resolveDemands } from '../options/demand-options.js';
import { requireBackend } from '../options/require-methods.js';
import { announceAbsences } from './absences.js';
import { effect } from './effect.js';
import { readCapacity, withCapacity } from './read-capacity.js';

/** The demands to read, and the backend whose capacity serves them. */
export interface ObserveOptions extends DemandsOptions {
  /** What is scaled. */
  backend: Backend;
}

/**
 * Reads every source and the backend at once, and adds `demands` and `capacity` to the frame. It keeps each demand's
 * history, which it first loads from the source. What fails is reported and left missing.
 */
export function observe({ backend, ...options }: ObserveOptions): Stage {
  const specs = resolveDemands(options);
  requireBackend(backend);

  return effect(async (frame, calls) => {
    const readings = new Map<string, Reading>();
    const read = async (name: string, source: DemandSpec['source']): Promise<void> => {
      readings.set(name, await readSource(name, source, frame, calls));
    };
    const reads = specs.flatMap(({ name, source, sides }) => [
      read(name, source),
      ...Object.entries(sides).map(([side, its]) => read(`${name}/${side}`, its)),
    ]);
    const [capacity] = await Promise.all([readCapacity(backend, frame, calls), ...reads]);

    const errors = [...frame.errors];
    const absences = new Map<string, string | undefined>();
    for (const [name, { sample, error }] of readings) {
      absences.set(name, 'missing' in sample ? sample.missing : undefined);
      if (error) errors.push(error);
    }
    const demands = Object.assign<Record<string, Demand>, Frame['demands']>({}, frame.demands);
    for (const spec of specs) demands[spec.name] = toDemand(spec, readings);

    return withCapacity({ ...announceAbsences(frame, absences), errors, demands }, capacity);
  });
}

function toDemand(spec: DemandSpec, readings: ReadonlyMap<string, Reading>): Demand {
  const { name, source, capacityPerReplica, drainTimeMs } = spec;
  const { sample, recording } = readings.get(name)!;
  const { ring, stepMs, revision } = recording;
  const sides: Record<string, History['sides'][string]> = {};
  for (const side in spec.sides) sides[side] = readings.get(`${name}/${side}`)!.recording.ring;
  return {
    kind: source.kind,
    capacityPerReplica,
    value: 'missing' in sample ? undefined : sample.value,
    missing: 'missing' in sample ? sample.missing : undefined,
    drainTimeMs,
    history: { at: ring.at, stepMs, first: ring.first, last: ring.last, sides, revision },
  };
}
