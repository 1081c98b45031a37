import { createHash, createHmac } from 'node:crypto';
import type { AckKeys } from './credentials.js';

/** A request as ACS3 sees it. */
export interface Signable {
  readonly method: string;
  /** Not yet encoded. */
  readonly path: string;
  readonly query: Readonly<Record<string, string>>;
  /** With names in lower case, and `host` among them. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

const ALGORITHM = 'ACS3-HMAC-SHA256';

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** RFC 3986, which is stricter than `encodeURIComponent`. */
export function encode(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

export function canonicalPath(path: string): string {
  return path.split('/').map(encode).join('/');
}

export function canonicalQuery(query: Signable['query']): string {
  return Object.keys(query)
    .sort()
    .map((key) => `${encode(key)}=${encode(query[key]!)}`)
    .join('&');
}

/** The value of the `Authorization` header. */
export function authorization({ method, path, query, headers, body }: Signable, keys: AckKeys): string {
  const signed = Object.keys(headers)
    .filter((name) => name === 'host' || name === 'content-type' || name.startsWith('x-acs-'))
    .sort();
  const block = signed.map((name) => `${name}:${headers[name]!.trim()}\n`).join('');
  const names = signed.join(';');
  const canonical = [method, canonicalPath(path), canonicalQuery(query), block, names, sha256(body)].join('\n');
  const signature = createHmac('sha256', keys.accessKeySecret)
    .update(`${ALGORITHM}\n${sha256(canonical)}`)
    .digest('hex');
  return `${ALGORITHM} Credential=${keys.accessKeyId},SignedHeaders=${names},Signature=${signature}`;
}
