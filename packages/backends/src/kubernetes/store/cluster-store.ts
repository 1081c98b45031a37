import { type Context, isPrescaleError, type Schema, type StateStore, toPrescaleError } from '@prescale/core';
import { noAnswer } from '../../shared/failures.js';
import { type Api, createApi, retryOnConflict } from '../client/api.js';
import { createGate } from '../client/gate.js';
import { checkKubernetesOptions, type KubernetesOptions, nameSchema } from '../client/options.js';
import { checkRights, rightsTo } from '../client/rights.js';
import { DEFAULT_NAME, installationSchema } from '../client/stored-names.js';
import { configMapsIn } from '../objects/config-maps.js';
import { type Base, baseOf } from './changes.js';
import { type ConfigMap, pack, placeOf } from './format.js';
import { type Shelf, shelfIn } from './shelf.js';

/** The options of `clusterStore`. */
export interface ClusterStoreOptions extends KubernetesOptions {
  /** Starts the name of each ConfigMap, and keeps installations in one namespace apart. Default: `prescale`. */
  name?: string;
}

const schema: Schema = {
  type: 'object',
  description: 'Keeps snapshots in ConfigMaps',
  required: ['namespace'],
  additionalProperties: false,
  properties: {
    namespace: nameSchema('The namespace of the ConfigMaps'),
    name: installationSchema('Starts the name of each ConfigMap, and keeps installations in one namespace apart'),
  },
};

/** A handover loads or saves hundreds of snapshots, and each is held in several forms on its way. */
const AT_ONCE = 8;

/**
 * Keeps snapshots in ConfigMaps, compressed, where every copy of a controller finds them. One that is too large for a
 * single object is split, and is still replaced wholly or not at all. Most saves write only what has changed.
 *
 * What exceeds 768 KiB of gzip goes into further ConfigMaps, which are written first. The changes go into one whose
 * name ends in `-changes`, and the whole is written again once that is cheaper, about once a day. A longer `saveEvery`
 * writes less, and a crash then loses that much more.
 *
 * A ConfigMap that is damaged, lacks a part or has a later format is set aside under another key, as JSON that holds
 * all that was left of it. If only the changes are damaged, the last whole snapshot is used.
 *
 * To remove every snapshot, stop all copies and run `kubectl -n NAMESPACE delete configmaps -l prescale/store=NAME`.
 *
 * @example
 * createController({ workloads, store: clusterStore({ namespace: 'prescale' }) });
 */
export function clusterStore(options: ClusterStoreOptions): StateStore {
  checkKubernetesOptions(schema, options);
  return storeOn(createApi(options.kubeConfig), options);
}

/** The JSON Schema of the options, without `kubeConfig`. */
clusterStore.schema = schema;

export function storeOn(api: Api, { namespace, name = DEFAULT_NAME }: ClusterStoreOptions): StateStore {
  const gate = createGate(AT_ONCE);
  const rights = rightsTo(['get', 'list', 'create', 'patch', 'delete'], configMapsIn(namespace));
  const bases = new Map<string, Base | undefined>();
  let isSwept = false;

  const inTurn = <T>(context: Context, work: (shelf: Shelf) => Promise<T>): Promise<T> =>
    gate(context.signal, () => work(shelfIn(api, namespace, context))).catch((error: unknown) => {
      throw error === context.signal.reason ? noAnswer('Kubernetes', error, context.signal) : error;
    });

  // Parts are left behind by a process that was killed, so the one that follows it looks for them.
  async function sweepOnce(shelf: Shelf): Promise<void> {
    if (isSwept) return;
    isSwept = true;
    await retryOnConflict(() => shelf.sweep(name)).catch((error: unknown) => {
      isSwept = false;
      throw error;
    });
  }

  /** Resolves to the objects that are no longer needed. */
  async function write(shelf: Shelf, key: string, bytes: Uint8Array): Promise<ConfigMap[]> {
    const [place, base] = [placeOf(name, key), bases.get(key)];
    const amended = base && (await persist(() => shelf.amend(place, base, bytes)));
    // A whole save that fails may have landed all the same, so the old base is forgotten before it.
    bases.set(key, amended);
    if (amended) return [];
    const parts = await pack(bytes);
    const { head, unused } = await persist(() => shelf.replace(place, parts));
    const storedBytes = parts.reduce((sum, { length }) => sum + length, 0);
    bases.set(key, baseOf(head, bytes, storedBytes));
    return unused;
  }

  return {
    check: (context) => checkRights(api, rights, context),
    load: (key, context) =>
      inTurn(context, async (shelf) => {
        const { bytes, base } = await persist(() => shelf.read(placeOf(name, key)));
        bases.set(key, base);
        return bytes;
      }),
    save: (key, bytes, context) =>
      inTurn(context, async (shelf) => {
        const unused = await write(shelf, key, bytes);
        try {
          await shelf.remove(unused);
          await sweepOnce(shelf);
        } catch (thrown) {
          const { code, message: why } = toPrescaleError(thrown);
          const message = `The snapshot is saved, and parts of older ones are left for a later save to remove: ${why}`;
          context.emit({ level: 'warning', code: 'store-untidy', message, data: { error: code } });
        }
      }),
  };
}

/** A failed load costs a loop its memory, so a 429 gets a second try, which the transport holds until it is due. */
function persist<T>(attempt: () => Promise<T>): Promise<T> {
  return retryOnConflict(attempt).catch((error: unknown) => {
    if (!isPrescaleError(error, 'rate-limited') || error.retryAfterMs === undefined) throw error;
    return retryOnConflict(attempt);
  });
}
