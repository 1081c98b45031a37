import { readFile } from 'node:fs/promises';
import { escape, unescape } from 'node:querystring';
import { optionError, type OptionPath } from '@prescale/core';
import { systemCode } from '../shared/failures.js';
import type { PrometheusConnectionOptions } from './options.js';

/** What one request needs in order to be let in, and to trust the server. */
export interface Credentials {
  readonly headers: Readonly<Record<string, string>>;
  readonly ca?: string;
  /** Makes a server's own words safe to show: a proxy may quote the request that it refuses. */
  readonly redact: (text: string) => string;
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
/** Longer than the name of a scheme, such as Bearer. */
const SHORTEST_PART = 8;

/** Checks what the schema cannot say. */
export function checkCredentials(options: PrometheusConnectionOptions): void {
  const url = new URL(options.url);
  // A raw / ? or # in a password ends the host early, and the rest of the password would be shown as the address.
  if (`${url.pathname}${url.search}${url.hash}`.includes('@')) {
    throw optionError(['url'], 'has an @ after its host. Percent-encode it, or move the password to basicAuth');
  }
  const names = Object.keys(options.headers ?? {});
  if (!names.every((name) => HEADER_NAME.test(name))) {
    throw optionError(['headers'], 'must have header names as its keys, such as X-Scope-OrgID');
  }
  allowOnlyOne([
    ['bearerToken', options.bearerToken],
    ['bearerTokenFile', options.bearerTokenFile],
    ['basicAuth', options.basicAuth],
    ['url', url.username || url.password],
    ['headers', names.some((name) => name.toLowerCase() === 'authorization')],
  ]);
  if (options.basicAuth?.password !== undefined && options.basicAuth.passwordFile) {
    throw optionError(['basicAuth', 'passwordFile'], 'cannot be given together with password');
  }
  if (options.ca && options.caFile) throw optionError(['caFile'], 'cannot be given together with ca');
}

function allowOnlyOne(ways: readonly (readonly [option: string, given: unknown])[]): void {
  const [first, second] = ways.filter(([, given]) => given).map(([option]) => option);
  if (second) throw optionError([second], `and ${first} both hold credentials. Keep one of them`);
}

/** The credentials as they are now. Files are read afresh, as mounted secrets rotate. */
export async function readCredentials(options: PrometheusConnectionOptions): Promise<Credentials> {
  const url = new URL(options.url);
  const inUrl = { username: unescape(url.username), password: unescape(url.password) };
  const { username, password: given = '' } = options.basicAuth ?? inUrl;
  const password = (await readOptionFile(options.basicAuth?.passwordFile, ['basicAuth', 'passwordFile'])) ?? given;
  const token = (await readOptionFile(options.bearerTokenFile, ['bearerTokenFile'])) ?? options.bearerToken?.trim();

  const headers = { ...options.headers };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (username || password)
    headers.Authorization = `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;

  // The last word of a header is the secret without its scheme. A user name alone is how some services take a key.
  const inHeaders = Object.values(headers).flatMap((value = '') => [
    value.trim().split(' ').at(-1)!,
    // A cookie, or another header of several parts, has a secret in each.
    ...value.split(/[\s;,="]+/).filter((part) => part.length >= SHORTEST_PART),
  ]);
  const secrets = [...inHeaders, password || username, url.password, ...url.searchParams.values()]
    .filter(Boolean)
    .flatMap(writtenForms)
    .sort((a, b) => b.length - a.length);

  return {
    headers,
    ca: (await readOptionFile(options.caFile, ['caFile'])) ?? options.ca,
    redact: (text) => secrets.reduce((safe, secret) => safe.replaceAll(secret, '***'), text),
  };
}

/** A server may quote a secret as it came in the query string, or within JSON. */
function writtenForms(secret: string): string[] {
  const inQuery = new URLSearchParams({ '': secret }).toString().slice(1);
  return [secret, escape(secret), inQuery, JSON.stringify(secret).slice(1, -1)];
}

// The path is left out of messages: a token given as `bearerTokenFile` is an easy slip.
async function readOptionFile(path: string | undefined, option: OptionPath) {
  if (path === undefined) return undefined;
  const content = await readFile(path, 'utf8').catch((error: unknown) => {
    throw optionError(option, `could not be read (${systemCode(error) ?? 'not a path'})`);
  });
  if (content.trim() === '') throw optionError(option, 'names an empty file');
  return content.trim();
}
