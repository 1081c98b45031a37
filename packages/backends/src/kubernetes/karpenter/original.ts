import type { NodePool } from './objects.js';

// On the NodePool, and written with its replicas, so that any later process can hand them back.
const ORIGINAL = 'prescale/original-replicas';
const WRITTEN = 'prescale/replicas';

/** The replicas that the pool's owners chose: those from before prescale, or those that they have set since. */
export function originalOf({ metadata: { annotations = {} }, spec: { replicas = 0 } }: NodePool): number {
  const noted = /^\d+$/.test(annotations[ORIGINAL] ?? '') && annotations[WRITTEN] === `${replicas}`;
  return noted ? Number(annotations[ORIGINAL]) : replicas;
}

export const hasNotes = ({ metadata: { annotations = {} } }: NodePool): boolean => ORIGINAL in annotations;

/** The annotations that go with a write of `replicas`. */
export const notesFor = (pool: NodePool, replicas: number): object => ({
  [ORIGINAL]: `${originalOf(pool)}`,
  [WRITTEN]: `${replicas}`,
});

export const NO_NOTES = { [ORIGINAL]: null, [WRITTEN]: null };
