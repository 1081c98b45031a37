import { concatMap, of } from 'rxjs';
import { presentNeed, NEEDS_VISIBLE_DEMAND, showsMisses } from '../goal/need.js';
import { rehearse, stepsToRehearse } from '../goal/rehearse.js';
import { Search } from '../goal/search.js';
import type { Frame, Stage } from '../frame/frame.js';
import { optionError } from '../options/check-options.js';
import type { Sizing, SizingAt } from '../options/sizing-options.js';
import { outlookOf } from '../sizing/outlook.js';
import { DAY_MS } from '../time/duration.js';
import { effect, withFailure } from './effect.js';

/** A week of forecasts gets longer than one call. */
const REHEARSAL_TIMEOUTS = 4;

/** Adds the `goal` to the frame, and the `settings` that have been found for it. */
export function seekGoal(sizingAt: SizingAt): Stage {
  const fromHistory = effect(async (frame, calls) => {
    const sizing = sizingAt(frame);
    const search = Search.open(frame, sizing);
    const { from, to, stepMs } = stepsToRehearse(frame)!;
    // Without a turn it scales with caution, and asks again at its next tick.
    if ((to - from) * stepMs > DAY_MS && !(await frame.runtime.takeTurn())) return withSettings(frame, search, sizing);
    try {
      const timeoutMs = REHEARSAL_TIMEOUTS * frame.runtime.timeoutMs;
      await calls.run(({ signal }) => rehearse(search.restart(sizing), frame, sizing, signal), timeoutMs);
    } catch (thrown) {
      calls.throwIfCancelled();
      frame = withFailure(frame, 'history-failed', 'Could not try settings on all of the history', thrown);
    }
    search.isRehearsed = true;
    return withSettings(frame, search, sizing);
  });

  return concatMap((frame) => {
    if (!Object.values(frame.demands).some(showsMisses)) throw optionError(['goal'], NEEDS_VISIBLE_DEMAND);
    const sizing = sizingAt(frame);
    const search = Search.open(frame, sizing);
    search.isRehearsed ||= !stepsToRehearse(frame);
    return search.isRehearsed ? of(withSettings(frame, search, sizing)) : fromHistory(of(frame));
  });
}

function withSettings(frame: Frame, search: Search, sizing: Sizing): Frame {
  const [need, demands] = [presentNeed(frame), Object.values(frame.demands)];
  // Only what is believed is learned.
  if (need !== undefined && demands.every(({ value, doubt }) => value !== undefined && !doubt))
    search.play(frame, { outlook: outlookOf(frame, sizing), need }, sizing);
  if (demands.some(({ doubt }) => doubt?.kind === 'surge')) search.surgedAt = frame.now;
  // A surge may be a fault, which must be over when it is over, so the long hold is not for what it ordered.
  const isAfterSurge = Math.abs(frame.now - search.surgedAt) <= sizing.releaseAfterMs + 2 * frame.intervalMs;
  const { settings } = search.ladder;
  return {
    ...frame,
    goal: sizing.goal,
    settings: isAfterSurge ? { ...settings, releaseAfterMs: sizing.releaseAfterMs } : settings,
  };
}
