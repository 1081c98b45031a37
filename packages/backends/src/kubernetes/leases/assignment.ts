import { PrescaleError } from '@prescale/core';
import { digestOf } from '../client/stored-names.js';

/** One running process, as the others know it. */
export interface Copy {
  readonly identity: string;
  /** The uid of its own Lease, so that one which was deleted and made again does not pass for silence. */
  readonly uid: string;
  readonly durationMs: number;
  /** The keys of the groups that it could run. */
  readonly knows: readonly string[];
  /** The keys of the groups that it may run, and of their loops. No two copies hold the same key. */
  readonly holds: readonly string[];
}

/** Who holds what, by the name of each copy's own Lease. */
export type Assignment = ReadonlyMap<string, Copy>;

const FORMAT = 1;

interface Stored {
  readonly format: number;
  /** Copies mostly know the same groups, so each list is stored once. */
  readonly lists: readonly string[];
  readonly copies: Readonly<Record<string, Omit<Copy, 'knows' | 'holds'> & { list: number; holds: string }>>;
}

/** 66 bits, for a name of any length and script. */
export const keyOf = (name: string): string => digestOf(name, 11, 'base64url');

export function encodeAssignment(assignment: Assignment): string {
  const lists = [...new Set([...assignment.values()].map(({ knows }) => knows.join(' ')))];
  const copies = [...assignment].map(([id, { identity, uid, durationMs, knows, holds }]) => {
    return [id, { identity, uid, durationMs, list: lists.indexOf(knows.join(' ')), holds: holds.join(' ') }] as const;
  });
  return JSON.stringify({ format: FORMAT, lists, copies: Object.fromEntries(copies) } satisfies Stored);
}

/** `undefined` if the text is damaged. A later format is an error, as the copies that wrote it may be running. */
export function decodeAssignment(text: string | undefined): Assignment | undefined {
  const keysIn = (list: string): string[] => list.split(' ').filter(Boolean);
  let stored: Stored;
  try {
    stored = JSON.parse(text ?? '') as Stored;
    if (!(stored.format > FORMAT)) {
      const copies = Object.entries(stored.copies).map(([id, { list, holds, ...copy }]) => {
        return [id, { ...copy, knows: keysIn(stored.lists[list]!), holds: keysIn(holds) }] as const;
      });
      return copies.every(([, { durationMs }]) => durationMs > 0) ? new Map(copies) : undefined;
    }
  } catch {
    return undefined;
  }
  throw new PrescaleError('unreadable-data', 'A newer prescale has written them. Upgrade this copy, or delete them');
}
