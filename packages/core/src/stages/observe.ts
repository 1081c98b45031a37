import { unusualTimes } from '../calendar/calendar.js';
import type { Backend } from '../contracts/backend.js';
import type { Stage } from '../frame/frame.js';
import { wired } from '../frame/wiring.js';
import { type Reading, readSource } from '../history/read-source.js';
import { type DemandSpec, type DemandsOptions, resolveDemands } from '../options/demand-options.js';
import { requireBackend } from '../options/require-methods.js';
import { resolveSizing, type SizingOptions } from '../options/sizing-options.js';
import { announceAbsences } from './absences.js';
import { effect } from './effect.js';
import { readCapacity, withCapacity } from './read-capacity.js';
import { screenDemands } from './screen-demands.js';

/** The demands to read, the backend whose capacity serves them, and the events in which they may be unusual. */
export interface ObserveOptions extends DemandsOptions, Pick<SizingOptions, 'events' | 'timezone'> {
  /** What is scaled. */
  backend: Backend;
}

/**
 * Reads every source and the backend at once, and adds `demands` and `capacity` to the frame. It keeps each demand's
 * history, which it first loads from the source, and passes on only what it believes. What fails is reported and left
 * missing.
 */
export function observe({ backend, events, timezone, ...options }: ObserveOptions): Stage {
  const specs = resolveDemands(options);
  requireBackend(backend);
  const calendar = unusualTimes(resolveSizing({ events, timezone }));

  const operator = effect(async (frame, calls) => {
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
    const observed = withCapacity({ ...announceAbsences(frame, absences), errors }, capacity);

    const screening = screenDemands(observed, specs, readings, calendar);
    for (let slice = screening.next(); ; slice = screening.next()) {
      if (slice.done) return slice.value;
      await frame.runtime.clock.pause();
      calls.throwIfCancelled();
    }
  });
  return wired({ name: 'observe' }, operator);
}
