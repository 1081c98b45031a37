import type { LoopEvent } from '../../contracts/context.js';
import { optionError } from '../../options/check-options.js';
import { DAY_MS } from '../../time/duration.js';
import { type Expectations, expectationsOf } from './expectations.js';
import { indexAt, type Played, type Step } from './step.js';
import { timelineOf } from './timeline.js';
import { notPlayed, occurrences, recurs, timesOf, type When } from './times.js';
import { billedIn, costOf, gpuHoursOf, servedPercentOf } from './totals.js';

/** What happened when a scenario was played. */
export interface Playback {
  /** The checks. */
  readonly expect: Expectations;
  /** Oldest first. */
  readonly steps: readonly Step[];
  /** All that the loop said. */
  readonly events: readonly LoopEvent[];
  /** What it cost, booting replicas included. */
  readonly gpuHours: number;
  /** With `tiers`: the same in money, with all that is reserved. */
  readonly cost: number | undefined;
  /** The share of all demand that the ready replicas could serve, from 0 to 100. With `serving`: within the objective. */
  readonly servedPercent: number;
  /** The step at one time. Where several days are played, name the day. */
  at(when: When): Step;
  /** Only the steps from one time until just before another. `between('22:00', '06:00')` is every night. */
  between(from: When, until: When): Playback;
  /** The steps as a table with the reasons, like steps left out. */
  timeline(): string;
}

export function playbackOf(played: Played, steps = played.steps): Playback {
  return {
    expect: expectationsOf(played, steps),
    steps,
    events: steps.flatMap(({ events }) => events),
    gpuHours: gpuHoursOf(played, billedIn(steps)),
    cost: played.steps[0]?.tiers && costOf(played, steps),
    servedPercent: servedPercentOf(played, steps),
    at(when) {
      const [time, another] = timesOf(when, played);
      if (another !== undefined) throw optionError([when], `comes on several days. Name one, as in day 1 ${when}`);
      return played.steps[indexAt(played, time!)]!;
    },
    between(from, until) {
      const windows = windowsOf(from, until, played);
      const chosen = steps.filter(({ time }) => windows.some(([opens, closes]) => time >= opens && time < closes));
      if (chosen.length === 0) throw notPlayed(`${from} to ${until}`, played);
      return playbackOf(played, chosen);
    },
    timeline: () => timelineOf(played, steps),
  };
}

function windowsOf(from: When, until: When, played: Played): (readonly [number, number])[] {
  // A window that opened last week may still be open when the play begins, and the last may close after it.
  const around = { ...played, from: played.from - 8 * DAY_MS, to: played.to + 8 * DAY_MS };
  if (!recurs(until)) return [[recurs(from) ? timesOf(from, played)[0]! : edgeOf(from, played), edgeOf(until, played)]];
  const closings = occurrences(until, around);
  const openings = recurs(from) ? occurrences(from, around) : [edgeOf(from, played)];
  return openings.map((opens) => [opens, closings.find((closes) => closes > opens) ?? Infinity]);
}

/** A time that comes once. The very end of the play counts, as a window does not hold the time that it closes. */
function edgeOf(when: When, played: Played): number {
  const [time] = occurrences(when, played) as [number];
  if (time < played.from || time > played.to) throw notPlayed(when, played);
  return time;
}
