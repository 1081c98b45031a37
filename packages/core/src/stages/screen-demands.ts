import { mostPlausible } from '../belief/counter.js';
import { doubtNotice, eraNotice } from '../belief/notices.js';
import { type Belief, screenReading } from '../belief/screen-reading.js';
import type { Terms } from '../belief/screen-state.js';
import type { Calendar } from '../calendar/calendar.js';
import type { Series } from '../contracts/predictor.js';
import { type Doubt, voidsValue } from '../frame/doubt.js';
import type { Demand, Frame } from '../frame/frame.js';
import type { Reading } from '../history/read-source.js';
import { learnedOf } from '../history/recording.js';
import type { DemandSpec } from '../options/demand-options.js';
import { MINUTE_MS, SECOND_MS } from '../time/duration.js';
import { withState } from './stage.js';

const KEY = 'prescale/screen';
const USUAL_DRAIN_TIME_MS = 10 * MINUTE_MS;

/** What has been said of each demand. */
type Announced = Record<string, { doubt?: Doubt['kind']; era?: number } | undefined>;

/** Adds `demands` to the frame, as far as the readings are believed. It yields after every few milliseconds of work. */
export function* screenDemands(
  frame: Frame,
  specs: readonly DemandSpec[],
  readings: ReadonlyMap<string, Reading>,
  calendar: Calendar | undefined,
): Generator<void, Frame> {
  const demands = Object.assign<Record<string, Demand>, Frame['demands']>({}, frame.demands);
  const before = (frame.state[KEY] ?? {}) as Announced;
  let announced = before;
  for (const spec of specs) {
    const { name } = spec;
    const reading = readings.get(name)!;
    const belief = yield* screenReading(name, reading, termsOf(spec, frame, calendar), frame);
    const sides: Record<string, Series> = {};
    let { revision } = belief.history;
    for (const side in spec.sides) {
      const [key, terms] = [`${name}/${side}`, { unit: 0, plausible: Infinity, swings: false, calendar }];
      const { history, era } = yield* screenReading(key, readings.get(key)!, terms, frame);
      sides[side] = history;
      if (era) revision += ` ${side} ${era.from}`;
    }
    demands[name] = toDemand(spec, reading, belief, { sides, revision });

    const was = before[name] ?? {};
    const doubt = 'missing' in reading.sample && !belief.doubt ? was.doubt : belief.doubt?.kind;
    if (doubt === was.doubt && belief.era?.from === was.era) continue;
    announced = { ...announced, [name]: { doubt, era: belief.era?.from } };
    const notices = eraNotice(name, was.era, belief.era, belief.history.stepMs);
    if (doubt !== was.doubt) notices.push(...doubtNotice(name, was.doubt, belief.doubt));
    for (const notice of notices) frame.runtime.emit(notice);
  }
  return announced === before ? { ...frame, demands } : withState({ ...frame, demands }, KEY, announced);
}

function termsOf(spec: DemandSpec, { capacity }: Frame, calendar: Calendar | undefined): Terms {
  const { source, capacityPerReplica, drainTimeMs = USUAL_DRAIN_TIME_MS } = spec;
  // What a replica serves is learned from what is believed, so it cannot also be the measure of that.
  if (capacityPerReplica === Infinity) return { unit: 0, plausible: Infinity, swings: false, calendar };
  const swings = source.kind === 'backlog';
  const unit = swings ? (capacityPerReplica * drainTimeMs) / SECOND_MS : capacityPerReplica;
  return { unit, plausible: mostPlausible(unit, capacity?.desired ?? 0), swings, calendar };
}

function toDemand(
  { source, capacityPerReplica, objective, drainTimeMs }: DemandSpec,
  { sample }: Reading,
  { history, doubt }: Belief,
  withSides: { sides: Record<string, Series>; revision: string },
): Demand {
  const usable = 'missing' in sample || voidsValue(doubt) ? undefined : sample;
  return {
    kind: source.kind,
    capacityPerReplica,
    objective,
    value: usable?.value,
    offered: usable?.offered === undefined ? undefined : learnedOf(usable),
    missing: 'missing' in sample ? sample.missing : usable ? undefined : doubt!.reason,
    time: usable?.time,
    doubt,
    drainTimeMs,
    history: doubt?.kind === 'counter' ? undefined : { ...history, ...withSides },
  };
}
