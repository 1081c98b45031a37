import { escape, unescape } from 'node:querystring';
import { readOptionFile } from '../shared/options.js';
import type { PrometheusConnectionOptions } from './connection-options.js';

/** What one request needs in order to be let in, and to trust the server. */
export interface Credentials {
  readonly headers: Readonly<Record<string, string>>;
  readonly ca?: string;
  /** Makes a server's own words safe to show: a proxy may quote the request that it refuses. `more` are its further headers. */
  readonly redact: (text: string, more?: Readonly<Record<string, string>>) => string;
}

/** Longer than the name of a scheme, such as Bearer. */
const SHORTEST_PART = 8;

/** The credentials as they are now. Files are read afresh, as mounted secrets rotate. */
export async function readCredentials(options: PrometheusConnectionOptions): Promise<Credentials> {
  const url = new URL(options.url);
  const inUrl = { username: unescape(url.username), password: unescape(url.password) };
  const { username, password: given = '' } = options.basicAuth ?? inUrl;
  const password = (await readOptionFile(['basicAuth', 'passwordFile'], options.basicAuth?.passwordFile)) ?? given;
  const token = (await readOptionFile(['bearerTokenFile'], options.bearerTokenFile)) ?? options.bearerToken?.trim();

  const headers = { ...options.headers };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (username || password)
    headers.Authorization = `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;

  return {
    headers,
    ca: (await readOptionFile(['caFile'], options.caFile)) ?? options.ca,
    // A user name alone is how some services take a key.
    redact: (text, more = {}) =>
      [...secretsIn({ ...headers, ...more }), password || username, url.password, ...url.searchParams.values()]
        .filter(Boolean)
        .flatMap(writtenForms)
        .sort((a, b) => b.length - a.length)
        .reduce((safe, secret) => safe.replaceAll(secret, '***'), text),
  };
}

function secretsIn(headers: Readonly<Record<string, string>>): string[] {
  // The last word of a header is the secret without its scheme.
  return Object.values(headers).flatMap((value = '') => [
    value.trim().split(' ').at(-1)!,
    // A cookie, or another header of several parts, has a secret in each.
    ...value.split(/[\s;,="]+/).filter((part) => part.length >= SHORTEST_PART),
  ]);
}

/** A server may quote a secret as it came in the query string, or within JSON. */
function writtenForms(secret: string): string[] {
  const inQuery = new URLSearchParams({ '': secret }).toString().slice(1);
  return [secret, escape(secret), inQuery, JSON.stringify(secret).slice(1, -1)];
}
