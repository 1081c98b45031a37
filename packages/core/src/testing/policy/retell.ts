import type { Trace } from '../../simulate/trace.js';
import { DAY_MS } from '../../time/duration.js';
import { localTime } from '../../time/local-time.js';

/**
 * A trace's values when it is told again from the time `from`, on the clock of `timezone`. Whole days keep their times
 * of day, so 09:00 stays 09:00 across a change of daylight saving. Anything else keeps its steps.
 */
export function retell({ start, stepMs, values }: Trace, ownZone: string, from: number, timezone: string): number[] {
  const [own, local] = [localTime(ownZone), localTime(timezone)];
  const lastsMs = own.wallClock(start + values.length * stepMs) - own.wallClock(start);
  if (lastsMs === 0 || lastsMs % DAY_MS !== 0) return Array.from(values);
  const shiftMs = local.wallClock(from) - own.wallClock(start);
  const length = Math.round((local.timeOf(local.wallClock(from) + lastsMs) - from) / stepMs);
  return Array.from({ length }, (_, i) => {
    const step = Math.round((own.timeOf(local.wallClock(from + i * stepMs) - shiftMs) - start) / stepMs);
    return values[Math.max(0, Math.min(step, values.length - 1))]!;
  });
}
