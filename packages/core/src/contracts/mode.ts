/** Every mode. */
export const MODES = ['active', 'shadow', 'paused', 'off'] as const;

/**
 * - `active` scales.
 * - `shadow` decides and never writes, for trying prescale out.
 * - `paused` leaves capacity as it is, for an incident or maintenance. It goes on learning.
 * - `off` hands control back.
 */
export type Mode = (typeof MODES)[number];

/** The mode that holds when a target asks for one of its own. One that writes nothing wins, then `off`. */
export function stricterMode(own: Mode, asked: Mode | undefined): Mode {
  if (own === 'shadow' || own === 'paused' || asked === undefined || asked === 'active') return own;
  return asked;
}
