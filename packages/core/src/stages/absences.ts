import type { Notice } from '../contracts/context.js';
import type { Frame } from '../frame/frame.js';
import { withState } from './stage.js';

const KEY = 'prescale/observe';

/** Says which signals have gone missing or come back. `absences` has each one's name, and why it is missing if it is. */
export function announceAbsences(frame: Frame, absences: Iterable<readonly [string, string | undefined]>): Frame {
  const wasMissing = (frame.state[KEY] ?? []) as string[];
  const missing: string[] = [];
  for (const [name, why] of absences) {
    if (why !== undefined) missing.push(name);
    if ((why !== undefined) !== wasMissing.includes(name)) frame.runtime.emit(changeOfPresence(name, why));
  }
  return withState(frame, KEY, missing);
}

function changeOfPresence(source: string, why: string | undefined): Notice {
  const data = { source };
  return why === undefined
    ? { level: 'info', code: 'signal-restored', message: `There are values for ${source} again`, data }
    : { level: 'warning', code: 'signal-missing', message: `No value for ${source}: ${why}`, data };
}
