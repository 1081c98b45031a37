import { type Context, isPrescaleError, type Schema, toPrescaleError } from '@prescale/core';
import type { StandingWarning } from '../../shared/standing-warning.js';
import type { Api } from '../client/api.js';
import { nameSchema } from '../client/options.js';
import { type Right, rightsTo } from '../client/rights.js';
import { configMapsIn } from '../objects/config-maps.js';
import type { ClusterView } from './optional-cluster.js';

interface RecordOptions {
  readonly originalMinNodes?: number;
  readonly recordNamespace?: string;
}

/** A node autoscaler's limits, in nodes. They are multiples of `unit`. */
interface Limits {
  readonly min: number;
  readonly max: number;
  readonly unit?: number;
}

const DEFAULT_NAMESPACE = 'default';

export const recordNamespaceSchema: Schema = {
  ...nameSchema('The namespace of the ConfigMap that keeps your own minimum'),
  default: DEFAULT_NAMESPACE,
};

/** What it takes to keep the record, unless the options make it needless. */
export function recordRights({ originalMinNodes, recordNamespace = DEFAULT_NAMESPACE }: RecordOptions): Right[] {
  const verbs = originalMinNodes === undefined ? ['get', 'create', 'patch', 'delete'] : [];
  return rightsTo(verbs, configMapsIn(recordNamespace), "keep the pool's own minimum");
}

/** Written before the floor moves, so it holds every value that a restart may find. */
interface Note {
  readonly original: number;
  /** The floor that was last seen, then those sent since: a write that got no answer may still land. */
  readonly floors: readonly number[];
}

/** Keeps the user's own minimum of a node pool, in nodes. */
export interface OriginalMinimum {
  /** The least that the floor may be. A minimum that prescale did not write is taken for the user's. */
  of(limits: Limits, cluster: ClusterView, context: Context): Promise<number>;
  willMove(floor: { readonly original: number; readonly min: number }, to: number, context: Context): Promise<void>;
  /** Whether `forget` has anything to do. */
  isSpent(min: number): boolean;
  /** For when the user's minimum is in force again, so that no later edit of theirs is taken for an old floor. */
  forget(min: number, context: Context): Promise<void>;
}

/**
 * The record is the ConfigMap `name`, as a pool has no safe place for it: its labels spread to the machines. Without the
 * cluster it lasts only as long as the process. A fault here never keeps the pool from growing.
 */
export function keepOriginal(
  api: Api,
  name: string,
  options: RecordOptions,
  warnUnkept: StandingWarning,
): OriginalMinimum {
  const { originalMinNodes, recordNamespace = DEFAULT_NAMESPACE } = options;
  const maps = configMapsIn(recordNamespace);
  let remembered: Note | undefined;
  let stored: Note | undefined;
  let isReadable = false;
  // A record that cannot be read just now may yet show the minimum to be one of prescale's.
  let isInDoubt = true;

  const warn = (why: string, context: Context) =>
    warnUnkept(
      `The pool's own minimum cannot be kept in the cluster, so a restart keeps a raised floor. Set originalMinNodes, or see to this: ${why}`,
      context,
    );

  async function attempt(work: () => Promise<unknown>, context: Context): Promise<boolean> {
    try {
      await work();
      return true;
    } catch (error) {
      if (context.signal.aborted) throw error;
      warn(toPrescaleError(error).message, context);
      return false;
    }
  }

  async function load(context: Context) {
    try {
      const { data = {} } = await api.get<{ data?: Record<string, string> }>({ ...maps, name }, context);
      stored = { original: parseInt(data.original ?? ''), floors: data.floors?.split(',').map(Number) ?? [] };
    } catch (error) {
      if (!isPrescaleError(error, 'not-found')) throw error;
      stored = undefined;
    }
  }

  async function save(note: Note, context: Context) {
    const data = { original: `${note.original}`, floors: note.floors.join(',') };
    await (stored
      ? api.patch({ ...maps, name }, { data }, context)
      : api.create(maps, { metadata: { name }, data }, context));
    stored = note;
  }

  // While the floor is still the one that a move started from, that move may yet land.
  function isSpent(min: number): boolean {
    const note = remembered ?? stored;
    return !isInDoubt && note !== undefined && note.floors[0] !== min;
  }

  return {
    async of({ min, max, unit = 1 }, view, context) {
      const fitted = (count: number) => Math.min(max, Math.ceil(count / unit) * unit);
      if (originalMinNodes !== undefined) return fitted(originalMinNodes);
      if (!view.nodes) warn(view.problem, context);
      isReadable = view.nodes !== undefined && (await attempt(() => load(context), context));
      isInDoubt = view.nodes ? !isReadable : !view.isAbsent;
      // Moves made while the cluster was out of reach lead back to a floor that its record knows.
      return fitted(undo(stored, undo(remembered, min)));
    },

    async willMove({ original, min }, to, context) {
      const sent = [stored, remembered].flatMap((note) => (note?.floors[0] === min ? note.floors : []));
      const note = (remembered = { original, floors: [...new Set([min, ...sent, to])] });
      if (isReadable) await attempt(() => save(note, context), context);
    },

    isSpent,

    async forget(min, context) {
      if (!isSpent(min)) return;
      remembered = undefined;
      if (stored && (await attempt(() => api.remove({ ...maps, name }, {}, context), context))) stored = undefined;
    },
  };
}

function undo(note: Note | undefined, min: number): number {
  return note && note.original >= 0 && note.floors.includes(min) ? Math.min(note.original, min) : min;
}
