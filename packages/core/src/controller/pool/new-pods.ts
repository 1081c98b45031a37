import type { Frame } from '../../frame/frame.js';
import { withState } from '../../stages/stage.js';
import type { Member } from './total.js';

const KEY = 'prescale/settled-pods';
/** A pod counts as new for about this share of the pool's lead. */
const NEW_FOR = 0.25;

/**
 * It is the newest pods that wait when nodes are late, and that loses demand only where they had work to do. `inUse` is
 * the share of them that has.
 */
export function watchNewPods(
  frame: Frame,
  members: readonly Member[],
  leadMs: number,
): { frame: Frame; inUse: number } {
  const before = (frame.state[KEY] ?? {}) as Readonly<Record<string, number>>;
  const stillNew = Math.exp(-frame.intervalMs / (NEW_FOR * leadMs));
  const settled: Record<string, number> = {};
  let [fresh, inUse] = [0, 0];
  for (const { name, size, present, busy = present } of members) {
    const old = Math.min(Object.hasOwn(before, name) ? before[name]! : present, present);
    fresh += size * (present - old);
    inUse += size * Math.max(0, Math.min(busy, present) - old);
    settled[name] = present - stillNew * (present - old);
  }
  return { frame: withState(frame, KEY, settled), inUse: fresh > 0 ? inUse / fresh : 1 };
}
