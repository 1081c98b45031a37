import type { Backend, Capacity } from '../contracts/backend.js';
import type { Notice } from '../contracts/context.js';
import type { History } from '../contracts/predictor.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import { type Calls, failure } from '../frame/calls.js';
import type { Demand, Frame, Stage } from '../frame/frame.js';
import { type Reading, readSource } from '../history/read-source.js';
import { type DemandSpec, type DemandsOptions, resolveDemands } from '../options/demand-options.js';
import { requireMethods } from '../options/require-methods.js';
import { effect } from './effect.js';
import { withState } from './stage.js';

/** The demands to read, and the backend whose capacity serves them. */
export interface ObserveOptions extends DemandsOptions {
  backend: Backend;
}

const MISSING_KEY = 'prescale/observe';

/**
 * Reads every source and the backend at once, and adds `demands` and `capacity` to the frame. It keeps each demand's
 * history, which it first loads from the source. What fails is reported and left missing.
 */
export function observe({ backend, ...options }: ObserveOptions): Stage {
  const specs = resolveDemands(options);
  requireMethods(['backend'], backend, 'a backend', ['observe', 'scaleTo']);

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

    const wasMissing = (frame.state[MISSING_KEY] ?? []) as string[];
    const errors = [...frame.errors];
    const missing: string[] = [];
    for (const [name, reading] of readings) {
      const isMissing = 'missing' in reading.sample;
      if (isMissing) missing.push(name);
      if (isMissing !== wasMissing.includes(name)) frame.runtime.emit(changeOfPresence(name, reading));
      if (reading.error) errors.push(reading.error);
    }
    const demands = Object.assign<Record<string, Demand>, Frame['demands']>({}, frame.demands);
    for (const spec of specs) demands[spec.name] = toDemand(spec, readings);

    const failed = capacity instanceof Error;
    return {
      ...withState(frame, MISSING_KEY, missing),
      errors: failed ? [...errors, capacity] : errors,
      demands,
      capacity: failed ? undefined : capacity,
    };
  });
}

async function readCapacity(backend: Backend, frame: Frame, calls: Calls): Promise<Capacity | PrescaleError> {
  try {
    return vet(await calls.run((context) => backend.observe(context)));
  } catch (thrown) {
    const error = toPrescaleError(thrown);
    frame.runtime.emit(failure('backend-failed', 'Could not read the capacity', error));
    return error;
  }
}

function vet(capacity: Capacity | undefined): Capacity {
  const { requested, desired, ready, starting, min = 0, max = 0, step = 1 } = capacity ?? {};
  const counts = { requested, desired, ready, starting, min, max, step };
  for (const name in counts) {
    const count = counts[name as keyof typeof counts];
    if (Number.isInteger(count) && count! >= (name === 'step' ? 1 : 0)) continue;
    throw new PrescaleError('invalid-response', `the backend gave ${count} for ${name}, which is not a count`);
  }
  return capacity!;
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

function changeOfPresence(source: string, { sample }: Reading): Notice {
  const data = { source };
  return 'missing' in sample
    ? { level: 'warning', code: 'signal-missing', message: `No value for ${source}: ${sample.missing}`, data }
    : { level: 'info', code: 'signal-restored', message: `There are values for ${source} again`, data };
}
