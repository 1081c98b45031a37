import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { OptionPath } from '@prescale/core';
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from 'yaml';
import { fileError, unreadable } from '../input-errors.js';
import { decodeText } from '../text/decode.js';
import { findExcess, findFault } from './yaml-faults.js';

/** A file's data, which remembers where each part was written. */
export interface YamlFile {
  readonly data: unknown;
  readonly text: string;
  /** The line of the key at `path`, or of the nearest one around it that the file has. */
  lineOf(path: OptionPath): number;
}

/** Room for some ten thousand workloads. */
const MOST_MEGABYTES = 4;
const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;
/** Lets every workload share anchors, and still stops aliases that multiply one another. */
const MOST_ALIASES = 100_000;
/** The parser's check of keys, its excerpts for errors and its `!!omap` take time with the square of the size. */
const IN_PROPORTION = { uniqueKeys: false, prettyErrors: false, resolveKnownTags: false };

export async function readYaml(file: string): Promise<YamlFile> {
  const text = await readText(file);
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const excess = findExcess(text);
  if (excess) throw fileError(file, lineAt(excess.offset), excess.problem);
  const document = parseDocument(text, { merge: true, stringKeys: true, ...IN_PROPORTION });
  const fault = findFault(document, text);
  if (fault) throw fileError(file, lineAt(fault.offset), fault.problem);
  try {
    const data: unknown = document.toJS({ maxAliasCount: MOST_ALIASES });
    return { data, text, lineOf: (path) => lineAt(offsetOf(document, path)) };
  } catch {
    throw fileError(file, undefined, 'its aliases cannot be expanded. Each << must name a mapping, and few may nest');
  }
}

export async function readText(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: MOST_BYTES })).catch((error: unknown) => {
    throw unreadable(file, error);
  });
  if (bytes.length > MOST_BYTES) throw fileError(file, undefined, `a configuration may be up to ${MOST_MEGABYTES} MB`);
  return decodeText(bytes).replace(/\r\n?/g, '\n');
}

function offsetOf(document: Document, path: OptionPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
    const label = isSeq(node) ? node.items[Number(key)] : pair?.key;
    if (!isNode(label)) break;
    offset = label.range?.[0] ?? offset;
    node = pair ? pair.value : label;
  }
  return offset;
}
