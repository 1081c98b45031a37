import { type Context, isPrescaleError, toPrescaleError } from '@prescale/core';
import type { Reading } from '../cloud-policy/provider.js';
import type { Api } from '../kubernetes/client/api.js';
import { type Right, rightsTo } from '../kubernetes/client/rights.js';
import type { ClusterView } from '../kubernetes/nodes/optional-cluster.js';
import { configMapsIn } from '../kubernetes/objects/config-maps.js';
import { RECORD_NAMESPACE, type RecordOptions } from './options.js';

/** Keeps a pool's note in a ConfigMap, as a pool has no safe place for it: its labels spread to the machines. */
export interface NoteRecord {
  /** What it takes, unless the options make it needless. */
  readonly rights: readonly Right[];
  readonly load: (view: ClusterView, context: Context) => Promise<Pick<Reading, 'note' | 'noteProblem'>>;
  readonly save: (note: string | undefined, group: Reading, context: Context) => Promise<unknown>;
}

export function noteRecord(api: Api, name: string, options: RecordOptions): NoteRecord {
  const maps = configMapsIn(options.recordNamespace ?? RECORD_NAMESPACE);
  const isNeeded = options.originalMinNodes === undefined;

  return {
    rights: rightsTo(isNeeded ? ['get', 'create', 'patch', 'delete'] : [], maps, "keep the pool's own minimum"),

    async load(view, context) {
      if (!isNeeded) return {};
      if (!view.nodes) return { noteProblem: { message: view.problem, isLasting: view.isAbsent } };
      try {
        const { data = {} } = await api.get<{ data?: Record<string, string> }>({ ...maps, name }, context);
        return { note: `${data.original}/${data.floors?.replaceAll(',', '/')}` };
      } catch (error) {
        if (context.signal.aborted) throw error;
        if (isPrescaleError(error, 'not-found')) return {};
        return { noteProblem: { message: toPrescaleError(error).message, isLasting: false } };
      }
    },

    save(note, group, context) {
      if (note === undefined) return api.remove({ ...maps, name }, {}, context);
      const [original, ...floors] = note.split('/');
      const data = { original, floors: floors.join(',') };
      if (group.note === undefined) return api.create(maps, { metadata: { name }, data }, context);
      return api.patch({ ...maps, name }, { data }, context);
    },
  };
}
