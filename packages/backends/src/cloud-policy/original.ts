import { type Context, toPrescaleError } from '@prescale/core';
import { standingWarning } from '../shared/standing-warning.js';
import type { Provider, Reading, State } from './provider.js';

/** Written before the floor moves, so it holds every value that a restart may find. */
interface Note {
  readonly original: number;
  /** The floor that was last seen, then those sent since: a write that got no answer may still land. */
  readonly floors: readonly number[];
}

/** Keeps the user's own minimum. */
export interface OriginalMinimum {
  /** The least that the floor may be. A minimum that prescale did not write is taken for the user's. */
  of(reading: Reading, context: Context): number;
  willMove(to: number, state: State, context: Context): Promise<void>;
  /** Whether `forget` has anything to do. */
  isSpent(state: State): boolean;
  /** For when the user's minimum is in force again, so that no later edit of theirs is taken for an old floor. */
  forget(state: State, context: Context): Promise<void>;
}

const NO_PLACE = { message: 'the cloud has no place for it', isLasting: true };

/** With no place for a note, it lasts only as long as the process. A fault here never keeps the group from growing. */
export function keepOriginal(cloud: Provider, given: number | undefined): OriginalMinimum {
  const warnAssumed = standingWarning(`${cloud.name}-original-assumed`);
  let remembered: Note | undefined;
  let stored: Note | undefined;
  let isReadable = false;
  // A note that cannot be read just now may yet show the minimum to be one of prescale's.
  let isInDoubt = true;

  const warn = (why: string, context: Context) =>
    warnAssumed(
      `Your own minimum cannot be recorded, so a restart keeps a raised floor. Set originalMinNodes, or see to this: ${why}`,
      context,
    );

  async function save(note: Note | undefined, state: State, context: Context) {
    try {
      await cloud.saveNote?.(note && [note.original, ...note.floors].join('/'), state, context);
      stored = note;
    } catch (error) {
      if (context.signal.aborted) throw error;
      warn(toPrescaleError(error).message, context);
    }
  }

  // While the floor is still the one that a move started from, that move may yet land.
  function isSpent({ min }: State): boolean {
    const note = remembered ?? stored;
    return !isInDoubt && note !== undefined && note.floors[0] !== min;
  }

  return {
    of({ min = 0, max = Infinity, unit = 1, isAutoscaled, original, note, noteProblem }, context) {
      const fitted = (count: number) => Math.min(max, Math.ceil(count / unit) * unit);
      if (original !== undefined || (!isAutoscaled && note === undefined)) return original ?? min;
      if (given !== undefined) return fitted(given);
      const problem = cloud.saveNote ? noteProblem : NO_PLACE;
      if (problem) warn(problem.message, context);
      else stored = parse(note);
      [isReadable, isInDoubt] = [!problem, problem?.isLasting === false];
      // Moves made while the note was out of reach lead back to a floor that it knows.
      return fitted(undo(stored, undo(remembered, min)));
    },

    async willMove(to, state, context) {
      const { original, min } = state;
      const sent = [stored, remembered].flatMap((note) => (note?.floors[0] === min ? note.floors : []));
      remembered = { original, floors: [...new Set([min, ...sent, to])] };
      if (isReadable) await save(remembered, state, context);
    },

    isSpent,

    async forget(state, context) {
      if (!isSpent(state)) return;
      remembered = undefined;
      if (stored) await save(undefined, state, context);
    },
  };
}

function parse(text: string | undefined): Note | undefined {
  const [original, ...floors] = text?.split('/').map((part) => parseInt(part)) ?? [];
  return original === undefined ? undefined : { original, floors };
}

function undo(note: Note | undefined, min: number): number {
  return note && note.original >= 0 && note.floors.includes(min) ? Math.min(note.original, min) : min;
}
