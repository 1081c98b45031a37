import { type Context, isPrescaleError, PrescaleError } from '@prescale/core';
import type { Api } from '../client/api.js';
import { configMapsIn } from '../objects/config-maps.js';
import { areChangesTo, type Base, baseOf, changesNameOf, changesSince, withChanges } from './changes.js';
import {
  type ConfigMap,
  generationOf,
  headNameOf,
  headOf,
  idOf,
  isPartOf,
  isUnderstood,
  newId,
  PART_LABEL,
  partsOf,
  type Place,
  remainsOf,
  STORE_LABEL,
  TURN,
  unpack,
} from './format.js';

/** Changes are void once a head has been replaced. Whoever does that removes them, unless it dies first. */
const SAVES_BETWEEN_LOOKS = 18;

/** A generation is random, so that keys which were saved together are looked at apart. */
const isLookDue = ({ saves, generation = '0' }: Base): boolean =>
  saves === 0 || (saves + parseInt(generation, 16)) % SAVES_BETWEEN_LOOKS === 0;

/** One attempt at each of a store's jobs. Each fails with `conflict` if another writer got in between. */
export interface Shelf {
  read(place: Place): Promise<{ bytes?: Uint8Array; base?: Base }>;
  /** Saves only what has changed, and resolves to the base from then on. Or to nothing: a whole save is needed. */
  amend(place: Place, base: Base, bytes: Uint8Array): Promise<Base | undefined>;
  /** Resolves, once the snapshot is replaced, to its head and to the objects that are no longer needed. */
  replace(place: Place, parts: readonly Buffer[]): Promise<{ head: ConfigMap; unused: ConfigMap[] }>;
  remove(parts: readonly ConfigMap[]): Promise<void>;
  /** Removes what interrupted saves have left, also under keys that will never be saved again. */
  sweep(store: string): Promise<void>;
}

export function shelfIn(api: Api, namespace: string, context: Context): Shelf {
  const whole = configMapsIn(namespace);
  const brief = { ...whole, onlyMetadata: true };

  const find = (name: string, form = whole) =>
    api.get<ConfigMap>({ ...form, name }, context).catch((error: unknown) => {
      if (!isPrescaleError(error, 'not-found')) throw error;
      return undefined;
    });
  /** A proxy answers 404 too, so only a list, which the API server alone can give, shows that an object is not there. */
  const findSurely = async (name: string, form = whole) =>
    (await find(name, form)) ??
    (await api.list<ConfigMap>(form, { fieldSelector: `metadata.name=${name}` }, context))[0];
  const listParts = (head: string, form = whole) =>
    api.list<ConfigMap>(form, { labelSelector: `${PART_LABEL}=${idOf(head)}` }, context);
  const create = (object: ConfigMap) =>
    api.create<ConfigMap>(brief, { apiVersion: 'v1', kind: 'ConfigMap', ...object }, context);
  const swap = ({ metadata: { name, resourceVersion } }: ConfigMap, next: ConfigMap) =>
    api.patch<ConfigMap>({ ...brief, name }, { ...next, metadata: { ...next.metadata, resourceVersion } }, context);

  async function remove(parts: readonly ConfigMap[]): Promise<void> {
    for (const { metadata } of parts) await api.remove({ ...whole, name: metadata.name }, {}, context);
  }

  /** Changing the head makes any save under way fail, so the parts which were there before that are safe to remove. */
  async function takeTurn(found: ConfigMap) {
    const { name } = found.metadata;
    const parts = await listParts(name, brief);
    const head = await swap(found, { metadata: { name, annotations: { [TURN]: newId() } } });
    await remove(parts.filter((part) => !isPartOf(head, part)));
    return { head, inUse: parts.filter((part) => isPartOf(head, part)) };
  }

  return {
    remove,

    async read(place) {
      const { name } = place;
      // In this order, a whole save in between gives the newer snapshot, and not the older head without its changes.
      const changes = await findSurely(changesNameOf(place));
      const head = await findSurely(name);
      const stored = head && (await unpack(head, findSurely));
      if (!head || !stored) return {};
      if (stored !== 'unreadable') {
        const base = baseOf(head, stored.bytes, stored.storedBytes, changes);
        const bytes = changes && areChangesTo(head, changes) ? await withChanges(stored.bytes, changes) : stored.bytes;
        if (bytes) return { bytes, base };
        const message = `The ConfigMap ${namespace}/${changesNameOf(place)} is damaged, so an older snapshot is used`;
        context.emit({ level: 'warning', code: 'store-damaged', message });
        return { bytes: stored.bytes };
      }
      const parts = [...(await listParts(name)), ...(changes ? [changes] : [])];
      const { resourceVersion } = (await find(name, brief))?.metadata ?? {};
      if (resourceVersion === head.metadata.resourceVersion) return { bytes: remainsOf([head, ...parts]) };
      throw new PrescaleError('conflict', `The ConfigMap ${namespace}/${name} was replaced while it was read`);
    },

    async amend(place, base, bytes) {
      const { changes, next } = (await changesSince(base, place, bytes)) ?? {};
      if (!changes || !next) return undefined;
      if (isLookDue(base)) {
        const head = await find(place.name, brief);
        if (!head || generationOf(head) !== base.generation) return undefined;
      }
      try {
        const before = { metadata: { name: changes.metadata.name, resourceVersion: base.version } };
        const { metadata } = await (base.version ? swap(before, changes) : create(changes));
        return { ...next, version: metadata.resourceVersion };
      } catch (error) {
        // Another has saved since.
        if (isPrescaleError(error, 'conflict') || isPrescaleError(error, 'not-found')) return undefined;
        throw error;
      }
    },

    async replace(place, parts) {
      const packed = { generation: newId(), parts };
      const next = headOf(place, packed);
      const changes = { metadata: { name: changesNameOf(place) } };
      const found = await find(place.name, brief);
      // Most snapshots fit one object, and need no list, for which the API server reads the whole namespace.
      if (parts.length === 1 && !found?.metadata.annotations?.[TURN])
        return { head: await (found ? swap(found, next) : create(next)), unused: [changes] };
      const { head, inUse } = await takeTurn(
        found ?? (await create(headOf(place, { generation: newId(), parts: [] }))),
      );
      for (const part of partsOf(place, packed, head.metadata.uid)) await create(part);
      return { head: await swap(head, next), unused: [changes, ...inUse] };
    },

    async sweep(store) {
      const parts = await api.list<ConfigMap>(
        brief,
        { labelSelector: `${STORE_LABEL}=${store},${PART_LABEL}` },
        context,
      );
      for (const name of new Set(parts.map(headNameOf))) {
        const own = parts.filter((part) => headNameOf(part) === name);
        const head = await findSurely(name, brief);
        if (!head) await remove(own);
        // The parts under a head that cannot be understood are kept for the load that sets it aside.
        else if (isUnderstood(head) && !own.every((part) => isPartOf(head, part))) await takeTurn(head);
      }
    },
  };
}
