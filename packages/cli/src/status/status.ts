import type { Io } from '../io.js';
import { inert, linesOf } from './lines.js';
import { notPrescale, readStatus, statusUrl } from './read-status.js';

export interface StatusFlags {
  readonly json?: boolean;
}

/** `prescale status`. */
export async function status(address: string | undefined, { json }: StatusFlags, io: Io): Promise<void> {
  const url = statusUrl(address);
  const answer = await readStatus(url);
  let lines: string[];
  try {
    lines = json ? JSON.stringify(answer, null, 2).split('\n').map(inert) : linesOf(answer);
  } catch {
    // Only the outline of the answer has been checked.
    throw notPrescale(url);
  }
  io.out(`${lines.join('\n')}\n`);
}
