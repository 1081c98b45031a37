import type { History, Series } from '../contracts/predictor.js';
import type { Calendar } from './calendar.js';

/** The history with the multipliers divided out. A step belongs to the events that are under way as it begins. */
export function unmultiplied(history: History, calendar: Calendar): History {
  const at = (step: number): number => {
    const value = history.at(step);
    return Number.isNaN(value) ? NaN : value / calendar.at(step * history.stepMs).multiplier;
  };
  return { ...history, at };
}

/** What a model may learn from: the history with the multipliers divided out, and gaps where it is ignored. */
export function learnable(history: History, calendar: Calendar): History {
  const { stepMs } = history;
  const at = (step: number): number => {
    const value = history.at(step);
    if (Number.isNaN(value)) return NaN;
    const { ignored, multiplier } = calendar.at(step * stepMs);
    return ignored ? NaN : value / multiplier;
  };
  // A request rate grows with demand and a latency need not, so a side signal cannot be divided. Left as it is, it
  // would tell the model of a rise that is then multiplied in again.
  const outsideEvents = (side: Series): Series => ({
    at(step) {
      const value = side.at(step);
      if (Number.isNaN(value)) return NaN;
      const { ignored, multiplier } = calendar.at(step * stepMs);
      return ignored || multiplier !== 1 ? NaN : value;
    },
  });
  const sides = Object.entries(history.sides).map(([name, side]) => [name, outsideEvents(side)] as const);
  return { ...history, at, sides: Object.fromEntries(sides) };
}

/** The history up to the ignored stretch that it ends in, if there is one. */
export function beforeIgnored(history: History, calendar: Calendar): History {
  const { first, stepMs } = history;
  let { last } = history;
  while (last >= first && calendar.at(last * stepMs).ignored) {
    last = Math.ceil(calendar.at(last * stepMs).from / stepMs) - 1;
  }
  return { ...history, last };
}

/** Whether two calendars give a model the same view of the time from `from` up to and including `until`. */
export function viewsAgree(one: Calendar, other: Calendar, from: number, until: number): boolean {
  for (let time = from; time <= until;) {
    const [a, b] = [one.at(time), other.at(time)];
    if (a.ignored !== b.ignored || (!a.ignored && a.multiplier !== b.multiplier)) return false;
    time = Math.min(a.to, b.to);
  }
  return true;
}
