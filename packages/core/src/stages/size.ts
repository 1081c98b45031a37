import { pipe } from 'rxjs';
import { Calendar } from '../calendar/calendar.js';
import { announceEvents, namesAt } from '../calendar/event-notices.js';
import { creditMultipliers, floorsAhead, withFloors } from '../calendar/event-plan.js';
import type { Frame, Stage } from '../frame/frame.js';
import { atLeast, type Plan } from '../frame/plan.js';
import { wired } from '../frame/wiring.js';
import { type Sizing, type SizingAt, sizingByFrame, wiringOf } from '../options/sizing-options.js';
import type { SizingOptions } from '../options/sizing-options.js';
import { type DoubtWatch, heedDoubt, watchDoubt } from '../sizing/doubt-watch.js';
import { allowZero, type Idleness, watchIdleness } from '../sizing/idle.js';
import { type Ceilings, makePlan } from '../sizing/make-plan.js';
import { outlookOf } from '../sizing/outlook.js';
import { CANNOT_WAKE } from '../sizing/signal-notices.js';
import { type UtilizationWatches, watchUtilizations } from '../sizing/utilization-watch.js';
import { watchedSince } from '../sizing/watched-time.js';
import { seekGoal } from './seek-goal.js';
import { capacityToDecideOn } from './shadow.js';
import { stage, type StageResult } from './stage.js';

interface SizeState extends Idleness, UtilizationWatches {
  time?: number;
  doubts?: Record<string, DoubtWatch>;
  /** It was at zero with no demand to be read. */
  isBlind?: boolean;
  /** The names of the events that were under way. */
  underWay?: string[];
}

/**
 * Adds the `plan` to the frame: for each time ahead, how many replicas to order and how many to keep. With a `goal`, it
 * first finds the `settings` for that.
 *
 * Without a goal, it orders `max(quantile, median / targetUtilization) / capacityPerReplica`, and keeps the same at
 * `releaseQuantile`, never below what present demand needs. While a demand is missing it follows the median alone, as
 * nothing could be released. A forecast within 0.3% of present demand, with a band under 2.5%, is read as that demand.
 * A rise of 15% between two horizons is read at the later one, so that its first minutes are served.
 *
 * A goal tries 16 margins from -1.5 to 6 and those between, the default hold and two hours, and no floor or 11
 * multiples of the mean demand. Two weeks ago counts half, and it aims lower while it is behind. It plays the last week
 * again after a change of capacity, limits, unit or query. Given a `quantile`, it finds `targetUtilization` in place of
 * a margin. A utilisation is still sized by `targetUtilization`, and an idle workload goes to zero whatever the floor.
 *
 * A utilisation that two increases did not lower raises the count no further, until it rises by five points, reaches
 * 100% or falls half-way to the target. A metric that lags by over three minutes escapes that check. Work that grows by
 * 1% a minute, with a lead of ten, can be mistaken for it, and saturate the fleet.
 * If it ends while the count is held, the fleet stays above its target, and the warning may be mistaken.
 */
export function size(options: SizingOptions = {}): Stage {
  const sizingAt = sizingByFrame(options);
  return wired(wiringOf('size', options), sizeWith(sizingAt));
}

export function sizeWith(sizingAt: SizingAt): Stage {
  const { goal, events, timezone } = sizingAt({});
  const calendar = events.length > 0 ? new Calendar(events, timezone) : undefined;
  const plan = stage<SizeState>('prescale/size', { idleMs: 0, responses: {} }, (state, frame) =>
    step(state, frame, sizingAt(frame), calendar),
  );
  return goal === undefined ? plan : pipe(seekGoal(sizingAt, calendar), plan);
}

function step(state: SizeState, frame: Frame, sizing: Sizing, calendar?: Calendar): StageResult<SizeState> {
  const { capacity } = frame;
  const watchedMs = watchedSince(state.time, frame);
  const { responses, caps, ceilings, notices } = watchUtilizations(state, frame, sizing, watchedMs);

  const decidedOn = { ...frame, capacity: capacityToDecideOn(frame) };
  const idleness = watchIdleness(state, watchedMs, decidedOn);
  const isBlind =
    capacity?.desired === 0 && Object.values(frame.demands).every(({ value, doubt }) => value === undefined && !doubt);
  if (isBlind && !state.isBlind) notices.push(CANNOT_WAKE);
  const plan = planFor(decidedOn, sizing, ceilings, idleness, calendar);
  const underWay = calendar && namesAt(calendar, frame.now);
  if (underWay) notices.push(...announceEvents(state.underWay ?? [], underWay));
  const doubts: Record<string, DoubtWatch> = {};
  let sized: Frame = { ...frame, plan };
  for (const [name, demand] of Object.entries(frame.demands)) {
    doubts[name] = watchDoubt(state.doubts?.[name] ?? {}, demand, decidedOn.capacity?.requested);
    sized = heedDoubt(sized, demand.doubt, doubts[name]);
  }
  return { state: { time: frame.now, ...idleness, responses, caps, doubts, isBlind, underWay }, frame: sized, notices };
}

function planFor(frame: Frame, sizing: Sizing, ceilings: Ceilings, idleness: Idleness, calendar?: Calendar): Plan {
  const floors = calendar && floorsAhead(calendar, frame, sizing);
  const extraMs = floors?.map(({ fromMs }) => fromMs) ?? [];
  if (sizing.reachMs > sizing.leadMs) extraMs.push(sizing.reachMs);
  const { settings = sizing.stated } = frame;
  const forecast = makePlan(outlookOf(frame, sizing, extraMs), settings, sizing, ceilings);
  const sized = settings.floor > 0 ? atLeast(forecast, settings.floor, 'goal') : forecast;
  const plan = sizing.minReplicas === 0 ? allowZero(sized, idleness, frame, sizing) : sized;
  // Last, so that a floor also wakes an idle workload.
  return floors ? withFloors(creditMultipliers(plan, calendar, frame), floors) : plan;
}
