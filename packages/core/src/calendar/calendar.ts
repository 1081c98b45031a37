import type { KnownEvent } from '../options/event-options.js';
import type { Sizing } from '../options/sizing-options.js';
import { DAY_MS } from '../time/duration.js';
import { type LocalTime, localTime } from '../time/local-time.js';
import { firingsOn } from './firings.js';

/** A stretch of time, up to but not including `to`, in which the same events are under way. */
export interface Period {
  readonly from: number;
  readonly to: number;
  readonly events: readonly KnownEvent[];
  /** The product of the events' multipliers. */
  readonly multiplier: number;
  readonly ignored: boolean;
}

/** Room for the history and for the longest look ahead. */
const CACHED_DAYS = 128;

/** Cuts time into periods, at the edges of events and at midnight UTC. Fast enough to ask for every sample. */
export class Calendar {
  private readonly days = new Map<number, readonly Period[]>();
  private readonly local: LocalTime;
  /** Models read runs of samples, so the period that was last asked for is mostly the next one too. */
  private recent: Period | undefined;

  constructor(
    readonly events: readonly KnownEvent[],
    timezone: string,
  ) {
    this.local = localTime(timezone);
  }

  at(time: number): Period {
    const { recent } = this;
    if (recent && time >= recent.from && time < recent.to) return recent;
    const periods = this.periodsOf(Math.floor(time / DAY_MS));
    let [low, high] = [0, periods.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (time < periods[middle]!.to) high = middle;
      else low = middle + 1;
    }
    return (this.recent = periods[low]!);
  }

  /** The periods from the one at `from` to the last that begins before `to`. */
  between(from: number, to: number): Period[] {
    const periods = [this.at(from)];
    while (periods.at(-1)!.to < to) periods.push(this.at(periods.at(-1)!.to));
    return periods;
  }

  private periodsOf(day: number): readonly Period[] {
    if (!this.days.has(day)) {
      if (this.days.size >= CACHED_DAYS) this.days.clear();
      this.days.set(day, this.cut(day * DAY_MS, (day + 1) * DAY_MS));
    }
    return this.days.get(day)!;
  }

  private cut(from: number, to: number): Period[] {
    const spans = this.events.map((event) => this.spansOf(event, from, to));
    const edges = spans.flat(2).filter((time) => time > from && time < to);
    const cuts = [...new Set([from, ...edges])].sort((a, b) => a - b);
    return cuts.map((time, index) => {
      const events = this.events.filter((_, e) => {
        const its = spans[e]!;
        while (its[0] && its[0][1] <= time) its.shift();
        return its[0] !== undefined && its[0][0] <= time;
      });
      const multiplier = events.reduce((product, event) => product * event.multiplier, 1);
      return {
        from: time,
        to: cuts[index + 1] ?? to,
        events,
        multiplier,
        ignored: events.some(({ ignore }) => ignore),
      };
    });
  }

  /** The starts and ends of an event around a day, rising. Occurrences that overlap are one, and so count once. */
  private spansOf({ when, durationMs }: KnownEvent, from: number, to: number): [number, number][] {
    if (typeof when === 'number') return [[when, when + durationMs]];
    const starts: number[] = [];
    // The wall clock is within a day of UTC. Of the starts before `from`, only the newest can matter.
    const oldest = Math.floor((from - durationMs) / DAY_MS) - 1;
    for (let date = to / DAY_MS; date >= oldest && !starts.some((start) => start <= from); date--) {
      starts.push(...firingsOn(when, date, this.local));
    }
    const spans: [number, number][] = [];
    for (const start of starts.sort((a, b) => a - b)) {
      const open = spans.at(-1);
      if (open && start <= open[1]) open[1] = start + durationMs;
      else spans.push([start, start + durationMs]);
    }
    return spans;
  }
}

/** The calendar of those events that change what is learned, if there are any. */
export function unusualTimes({ events, timezone }: Pick<Sizing, 'events' | 'timezone'>): Calendar | undefined {
  const unusual = events.filter(({ multiplier, ignore }) => multiplier !== 1 || ignore);
  return unusual.length > 0 ? new Calendar(unusual, timezone) : undefined;
}
