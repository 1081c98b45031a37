import { randomBytes } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { digestOf } from '../client/stored-names.js';

// A snapshot is gzipped and cut into parts. The first is in the key's own ConfigMap, its head, whose annotations name
// the others. Those never change, so one write to the head replaces the whole.
const FORMAT = '1';
/** A ConfigMap holds 1 MiB, and this much is still no more than that in base64. */
export const PART_BYTES = 768 * 1024;

export const STORE_LABEL = 'prescale/store';
export const PART_LABEL = 'prescale/part-of';
/** On a head that has ever had parts. It changes before any are made or removed. */
export const TURN = 'prescale/turn';
const PARTS = 'prescale/parts';
export const GENERATION = 'prescale/generation';

export interface ConfigMap {
  readonly metadata: {
    readonly name: string;
    readonly uid?: string;
    readonly resourceVersion?: string;
    readonly labels?: Readonly<Record<string, string>>;
    readonly annotations?: Readonly<Record<string, string>>;
  };
  readonly data?: Readonly<Record<string, string>>;
  readonly binaryData?: Readonly<Record<string, string>>;
}

/** Where a key's snapshot is. */
export interface Place {
  readonly store: string;
  readonly key: string;
  /** The name of its head. */
  readonly name: string;
}

/** One save's worth of parts. */
export interface Packed {
  readonly generation: string;
  readonly parts: readonly Buffer[];
}

const ID_LENGTH = 24;

/** The digest tells keys apart, and the words before it are for people. */
export function placeOf(store: string, key: string): Place {
  const words =
    key
      .slice(0, 40)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return { store, key, name: [store, ...words, digestOf(`${store}/${key}`, ID_LENGTH, 'hex')].join('-') };
}

export const newId = (): string => randomBytes(6).toString('hex');

/** What the parts of the head with this name have as their `PART_LABEL`. */
export const idOf = (head: string): string => head.slice(-ID_LENGTH);

export const generationOf = ({ metadata }: ConfigMap): string | undefined => metadata.annotations?.[GENERATION];

export const headNameOf = (part: ConfigMap): string => part.metadata.name.replace(/-\w+-\d+$/, '');

export function isPartOf({ metadata }: ConfigMap, part: ConfigMap): boolean {
  return part.metadata.name.startsWith(`${metadata.name}-${metadata.annotations?.[GENERATION]}-`);
}

/** Whether a head is of this format, and says which parts it has. */
export function isUnderstood({ metadata: { annotations = {} } }: ConfigMap): boolean {
  const { 'prescale/format': format, [PARTS]: count = '', [GENERATION]: generation = '' } = annotations;
  return format === FORMAT && /^\d+$/.test(count) && /^[a-f0-9]{12}$/.test(generation);
}

export async function pack(bytes: Uint8Array): Promise<Buffer[]> {
  const zipped = await promisify(gzip)(bytes);
  const length = Math.ceil(zipped.length / PART_BYTES);
  return Array.from({ length }, (_, i) => zipped.subarray(i * PART_BYTES, (i + 1) * PART_BYTES));
}

/** With no parts, it is a head under which nothing has been saved yet. */
export function headOf({ store, key, name }: Place, { generation, parts }: Packed): ConfigMap {
  const annotations = {
    'prescale/format': FORMAT,
    'prescale/key': key.slice(0, 250),
    [PARTS]: `${parts.length}`,
    [GENERATION]: generation,
  };
  return { metadata: { name, labels: { [STORE_LABEL]: store }, annotations }, ...contentOf(parts[0]) };
}

/** The parts after the first. The head owns them, so deleting it deletes them too. */
export function partsOf({ store, name }: Place, { generation, parts }: Packed, uid: string | undefined): ConfigMap[] {
  const labels = { [STORE_LABEL]: store, [PART_LABEL]: idOf(name) };
  const ownerReferences = [{ apiVersion: 'v1', kind: 'ConfigMap', name, uid }];
  return parts.slice(1).map((part, i) => ({
    metadata: { name: `${name}-${generation}-${i + 1}`, labels, ownerReferences },
    ...contentOf(part),
  }));
}

/** The bytes that were saved, if any were, and their size in the cluster. A part that is gone, or fails the checksum of gzip, makes it `unreadable`. */
export async function unpack(
  head: ConfigMap,
  find: (name: string) => Promise<ConfigMap | undefined>,
): Promise<{ bytes: Uint8Array; storedBytes: number } | undefined | 'unreadable'> {
  if (!isUnderstood(head)) return 'unreadable';
  const { name, annotations } = head.metadata;
  const { [PARTS]: count, [GENERATION]: generation } = annotations!;
  if (count === '0' && !head.binaryData) return undefined;

  const parts = [head];
  while (parts.length < Number(count)) {
    const part = await find(`${name}-${generation}-${parts.length}`);
    if (!part) return 'unreadable';
    parts.push(part);
  }
  const zipped = Buffer.concat(parts.map(({ binaryData }) => Buffer.from(binaryData?.part ?? '', 'base64')));
  return promisify(gunzip)(zipped).then(
    (bytes) => ({ bytes: new Uint8Array(bytes), storedBytes: zipped.length }),
    () => 'unreadable' as const,
  );
}

/** All that is left of an unreadable snapshot, as JSON. A loop cannot restore that, and so sets it aside. */
export function remainsOf(objects: readonly ConfigMap[]): Uint8Array {
  const remains = objects.map(({ metadata: { name, annotations }, data, binaryData }) => ({
    metadata: { name, annotations },
    data,
    binaryData,
  }));
  return new TextEncoder().encode(JSON.stringify(remains));
}

const contentOf = (part: Buffer | undefined) => part && { binaryData: { part: part.toString('base64') } };
