import { concatMap, of } from 'rxjs';
import type { Calendar } from '../calendar/calendar.js';
import type { Frame, Stage } from '../frame/frame.js';
import { rehearse, stepsToRehearse } from '../goal/rehearse.js';
import { NEEDS_VISIBLE_DEMAND, roundOf, showsMisses } from '../goal/round.js';
import { Search } from '../goal/search.js';
import { optionError } from '../options/check-options.js';
import type { SizingAt } from '../options/sizing-options.js';
import { DAY_MS } from '../time/duration.js';
import { effect, withFailure } from './effect.js';

/** A week of forecasts gets longer than one call. */
const REHEARSAL_TIMEOUTS = 4;
/** No headroom is worth keeping for a greater loss. */
const LEAST_SURVIVING = 0.5;

/** Adds the `goal` to the frame, and the `settings` that have been found for it. */
export function seekGoal(sizingAt: SizingAt, calendar: Calendar | undefined): Stage {
  function withSettings(frame: Frame, search: Search): Frame {
    const sizing = sizingAt(frame);
    const round = roundOf(frame, sizing, calendar);
    if (round) search.play(frame, { ...round, need: round.need / survivingShare(frame) }, sizing);
    if (Object.values(frame.demands).some(({ doubt }) => doubt?.kind === 'surge')) search.surgedAt = frame.now;
    // A surge may be a fault, which must be over when it is over, so the long hold is not for what it ordered.
    const { goal, releaseAfterMs } = sizing;
    const isAfterSurge = Math.abs(frame.now - search.surgedAt) <= releaseAfterMs + 2 * frame.intervalMs;
    const { settings } = search.ladder;
    return { ...frame, goal, settings: isAfterSurge ? { ...settings, releaseAfterMs } : settings };
  }

  const fromHistory = effect(async (frame, calls) => {
    const sizing = sizingAt(frame);
    const search = Search.open(frame, sizing);
    const { from, to, stepMs } = stepsToRehearse(frame)!;
    // Without a turn it scales with caution, and asks again at its next tick.
    if ((to - from) * stepMs > DAY_MS && !(await frame.runtime.takeTurn())) return withSettings(frame, search);
    // What was played while it waited comes after the history.
    const ladder = (search.ladder = search.ladder.anew());
    try {
      const timeoutMs = REHEARSAL_TIMEOUTS * frame.runtime.timeoutMs;
      await calls.run(({ signal }) => rehearse(ladder, frame, sizing, calendar, signal), timeoutMs);
    } catch (thrown) {
      calls.throwIfCancelled();
      frame = withFailure(frame, 'history-failed', 'Could not try settings on all of the history', thrown);
    }
    search.isRehearsed = true;
    return withSettings(frame, search);
  });

  return concatMap((frame) => {
    if (!Object.values(frame.demands).some(showsMisses)) throw optionError(['goal'], NEEDS_VISIBLE_DEMAND);
    const search = Search.open(frame, sizingAt(frame));
    search.isRehearsed ||= !stepsToRehearse(frame);
    const isUnsized = Object.values(frame.demands).some(({ capacityPerReplica }) => capacityPerReplica === Infinity);
    return search.isRehearsed || isUnsized ? of(withSettings(frame, search)) : fromHistory(of(frame));
  });
}

/**
 * A fleet on paper loses nothing. To lose a share of it is as if the demand were that much higher, so the ladder finds
 * the headroom for losses too.
 */
function survivingShare({ capacity }: Frame): number {
  const { lost = 0, ready = 0 } = capacity ?? {};
  return lost > 0 ? Math.max(LEAST_SURVIVING, ready / (ready + lost)) : 1;
}
