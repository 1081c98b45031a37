import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { applyDelta, deltaOf, type Signature, signatureOf } from './delta.js';
import { type ConfigMap, GENERATION, generationOf, PART_BYTES, type Place, STORE_LABEL } from './format.js';

// Most saves leave the head alone. They replace one small ConfigMap beside it, which holds all that has changed since
// the head was written, and counts only while it names the head's generation.
const SAVES = 'prescale/saves';
const WRITTEN = 'prescale/written';
/** What the further requests of a whole save are taken to cost, so that small snapshots seldom need them. */
const WHOLE_SAVE_BYTES = 16 * 1024;

/** What a store knows of a key's head, so that it can save changes without reading anything. */
export interface Base {
  readonly generation: string | undefined;
  readonly uid: string | undefined;
  readonly length: number;
  readonly signature: Signature;
  /** How often changes have been saved over it. */
  readonly saves: number;
  /** The bytes that it and all of those took. */
  readonly written: number;
  /** The `resourceVersion` of the ConfigMap of changes, if there is one. */
  readonly version: string | undefined;
}

export const changesNameOf = ({ name }: Place): string => `${name}-changes`;

export const areChangesTo = (head: ConfigMap, changes: ConfigMap): boolean =>
  generationOf(changes) === generationOf(head);

/** `bytes` are the head's own, and `storedBytes` what they take in the cluster. */
export function baseOf(head: ConfigMap, bytes: Uint8Array, storedBytes: number, changes?: ConfigMap): Base {
  const counts = changes && areChangesTo(head, changes) ? changes.metadata.annotations : undefined;
  return {
    generation: generationOf(head),
    uid: head.metadata.uid,
    length: bytes.length,
    signature: signatureOf(bytes),
    saves: Number(counts?.[SAVES]) || 0,
    written: Number(counts?.[WRITTEN]) || storedBytes,
    version: changes?.metadata.resourceVersion,
  };
}

/**
 * The changes from `base` to `bytes`, and the base once they are saved. Nothing if a whole save is due: changes grow,
 * and from the first that exceeds the mean save so far, it is cheaper in the long run to start again.
 */
export async function changesSince(
  base: Base,
  place: Place,
  bytes: Uint8Array,
): Promise<{ changes: ConfigMap; next: Base } | undefined> {
  const { store, name } = place;
  // Most of the head would take up room for nothing.
  if (bytes.length < base.length / 2) return undefined;
  const zipped = await promisify(gzip)(deltaOf(base.signature, bytes));
  if (zipped.length > Math.min(PART_BYTES, (base.written + WHOLE_SAVE_BYTES) / (base.saves + 1))) return undefined;
  const next: Base = { ...base, saves: base.saves + 1, written: base.written + zipped.length };
  const metadata = {
    name: changesNameOf(place),
    labels: { [STORE_LABEL]: store },
    annotations: { [GENERATION]: base.generation!, [SAVES]: `${next.saves}`, [WRITTEN]: `${next.written}` },
    ownerReferences: [{ apiVersion: 'v1', kind: 'ConfigMap', name, uid: base.uid }],
  };
  return { changes: { metadata, binaryData: { part: zipped.toString('base64') } }, next };
}

/** The head's bytes with the changes made, or nothing if those are damaged. */
export function withChanges(bytes: Uint8Array, { binaryData }: ConfigMap): Promise<Uint8Array | undefined> {
  return promisify(gunzip)(Buffer.from(binaryData?.part ?? '', 'base64'))
    .then((delta) => applyDelta(bytes, delta))
    .catch(() => undefined);
}
