import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import type { OptionPath } from '@prescale/core';
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { fileError, unreadable } from '../input-errors.js';
import { findFault } from './yaml-faults.js';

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

export async function readYaml(file: string): Promise<YamlFile> {
  const text = await readText(file);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, stringKeys: true });
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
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
  // PowerShell's redirection writes UTF-16.
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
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
