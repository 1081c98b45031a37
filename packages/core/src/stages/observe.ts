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
 *
 * A load of history that fails is tried again after 2.5 to 5 minutes.
 *
 * Side signals are screened too, with no event. The stored history keeps every whole sample, and a predictor sees a gap
 * for one that is doubted.
 *
 * - A value is wild above twice the highest in 28 days, or twice what one replica serves if that is more. The factor is
 *   16 in the first two days, for a backlog and in an ignored event, and a multiplier raises it. A first sample is wild
 *   if it needs over 500 replicas, and over ten times those that there are.
 * - A wild value is missing for two minutes, but at a longer interval one of up to 16 times is followed at once. Once
 *   confirmed, it is a surge. One of up to 100 usual peaks is learned if it has lasted twice in a week at one time of
 *   day. One of up to 16 also is if it has lasted three times, or come briefly on three days or twelve times over more
 *   than a day.
 * - A collapse is under a third of the least that is usual in the coming hour, on those of the last seven days that
 *   reached today's level. There is none on a first day, or where demand often falls tenfold.
 * - After two hours of a collapse, or of a rise of over 16 times, the forecast starts again. The older history returns
 *   if its scale does. The forecast also starts again when sporadic demand has been 32 times lower for 90 minutes, or
 *   silent for twice as long as ever and for a day and a half (three days, in the first week).
 * - A counter rises eight times for each fall, to beyond what 500 replicas and ten times the fleet would serve. The
 *   replicas that were ordered for it go after two hours.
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
