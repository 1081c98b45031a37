import { type Context, type Mode, MODES } from '@prescale/core';
import { standingWarning } from '../../shared/standing-warning.js';
import type { Metadata } from '../objects/types.js';

/**
 * The annotation by which an object asks for a mode. It works for any workload, discovered or not, and opts nothing in.
 * It can only restrain the configured mode. If an HPA and its target differ, the value that is higher here wins:
 *
 * - `paused`: capacity stays as it is. So it does for a value that is no mode, with a warning.
 * - `shadow`: prescale decides, and writes nothing, not even Events.
 * - `off`: control is handed back. In YAML, write `"off"` in quotes.
 * - `active`: the configured mode holds.
 */
export const MODE_ANNOTATION = 'prescale/mode';

/** Gives the mode that an object asks for. `what` names the object in a warning. */
export type ModeReader = (metadata: Partial<Metadata> | undefined, what: string, context: Context) => Mode | undefined;

const STRICTEST_FIRST: readonly Mode[] = ['paused', 'shadow', 'off', 'active'];

/** For one object. Whoever wrote a value that is no mode wanted prescale to stop, so it pauses. */
export function modeReader(): ModeReader {
  const warn = standingWarning('mode-annotation-unknown');
  return (metadata, what, context) => {
    const value = metadata?.annotations?.[MODE_ANNOTATION];
    const mode = MODES.find((known) => known === value);
    const isUnknown = value !== undefined && mode === undefined;
    warn(isUnknown ? unknownMode(String(value), what) : undefined, context);
    return isUnknown ? 'paused' : mode;
  };
}

function unknownMode(value: string, what: string): string {
  const remedy =
    value === 'false' ? 'YAML reads a bare off as false: write "off" in quotes' : `Use ${MODES.join(', ')}`;
  return `${what} has ${MODE_ANNOTATION}: ${JSON.stringify(value.slice(0, 40))}, which is no mode, so it is paused. ${remedy}`;
}

export const strictest = (...asked: (Mode | undefined)[]): Mode | undefined =>
  STRICTEST_FIRST.find((mode) => asked.includes(mode));

export const mayScale = (mode: Mode | undefined): boolean => mode === undefined || mode === 'active';

export const mayRelease = (mode: Mode | undefined): boolean => mayScale(mode) || mode === 'off';
