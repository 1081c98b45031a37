import { type Context, isPrescaleError, toPrescaleError } from '@prescale/core';
import type { Api } from '../kubernetes/api.js';
import type { ClusterView } from '../shared/optional-cluster.js';
import { standingWarning } from '../shared/standing-warning.js';
import type { Floor, Limits } from './floor.js';
import { DEFAULTS, type GkeOptions } from './options.js';

/** Written before the floor moves, so it holds both of the values that a restart may find. */
interface Move {
  readonly original: number;
  readonly from: number;
  readonly to: number;
}

/** Keeps the user's own minimum, in nodes over all zones. */
export interface OriginalMinimum {
  /** The least that the floor may be. A minimum that prescale did not write is taken for the user's. */
  of(limits: Limits, cluster: ClusterView, context: Context): Promise<number>;
  willMove(floor: Floor, to: number, context: Context): Promise<void>;
  /** For when the user's minimum is in force again. */
  forget(context: Context): Promise<void>;
}

/**
 * The record is a ConfigMap, as a pool has no safe place for it: its labels spread to the machines. Without the
 * cluster it lasts only as long as the process. A fault here never keeps the pool from growing.
 */
export function keepOriginal(api: Api, options: GkeOptions): OriginalMinimum {
  const {
    project,
    location,
    cluster,
    nodePool,
    originalMinNodes,
    recordNamespace = DEFAULTS.recordNamespace,
  } = options;
  const maps = { apiVersion: 'v1', plural: 'configmaps', namespace: recordNamespace };
  const name = `prescale-gke.${project.replace(':', '.')}.${location}.${cluster}.${nodePool}`;
  const warnUnkept = standingWarning('gke-original-assumed');
  let remembered: Move | undefined;
  let stored: Move | undefined;
  let isReadable = false;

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
      stored = { original: Number(data.original), from: Number(data.from), to: Number(data.to) };
    } catch (error) {
      if (!isPrescaleError(error, 'not-found')) throw error;
      stored = undefined;
    }
  }

  async function save(move: Move, context: Context) {
    const data = { original: `${move.original}`, from: `${move.from}`, to: `${move.to}` };
    await (stored
      ? api.patch({ ...maps, name }, { data }, context)
      : api.create(maps, { metadata: { name }, data }, context));
    stored = move;
  }

  return {
    async of({ min, max, unit }, view, context) {
      const fitted = (count: number) => Math.min(max, Math.ceil(count / unit) * unit);
      if (originalMinNodes !== undefined) return fitted(originalMinNodes);
      if (!view.nodes) warn(view.problem, context);
      isReadable = view.nodes !== undefined && (await attempt(() => load(context), context));
      // Moves made while the cluster was out of reach lead back to a floor that its record knows.
      return fitted(undo(stored, undo(remembered, min)));
    },

    async willMove({ original, min }, to, context) {
      const move = (remembered = { original, from: min, to });
      if (isReadable) await attempt(() => save(move, context), context);
    },

    async forget(context) {
      // A record that could not be read may yet show this minimum to be one of prescale's.
      if (!isReadable) return;
      remembered = undefined;
      if (stored && (await attempt(() => api.remove({ ...maps, name }, {}, context), context))) stored = undefined;
    },
  };
}

function undo(move: Move | undefined, min: number): number {
  return move && move.original >= 0 && (min === move.from || min === move.to) ? Math.min(move.original, min) : min;
}
