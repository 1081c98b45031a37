import { type Duration, durationSchema, optionError, type Schema } from '@prescale/core';
import { checkOptionsExcept, textSchema } from '../shared/options.js';
import { type CloudIdentityOptions, cloudOf, cloudProperties } from './cloud-identity.js';

/** How to reach Prometheus. At most one way to authenticate may be given. By default only a cloud's own host gets any. */
export interface PrometheusConnectionOptions extends CloudIdentityOptions {
  /** The server, with any path before `/api/v1`. Its query string is sent with every request. */
  url: string;
  /** Sent as `Authorization: Bearer`. */
  bearerToken?: string;
  /** A file that holds the bearer token. It is read for every request, as tokens rotate. */
  bearerTokenFile?: string;
  /** Sent as `Authorization: Basic`. */
  basicAuth?: {
    /** The user's name. */
    username: string;
    /** The password. Default: empty. */
    password?: string;
    /** A file that holds the password, in place of `password`. It is read for every request. */
    passwordFile?: string;
  };
  /** Sent with every request, such as `X-Scope-OrgID`. The values are treated as secrets. Default: none. */
  headers?: Readonly<Record<string, string>>;
  /** PEM certificates to trust. Default: the system's. */
  ca?: string;
  /** A file that holds `ca`. It is read for every request. */
  caFile?: string;
  /** The longest that one request may take. Default: `10s`. */
  timeout?: Duration;
}

/** As long as Prometheus gives a scrape, and well inside a tick. */
export const DEFAULT_TIMEOUT = '10s';

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const headerValue: Schema = { type: 'string', pattern: '^[ -~]+\\s*$', patternHint: 'one line of ASCII text' };

export const connectionProperties: Readonly<Record<Exclude<keyof PrometheusConnectionOptions, 'credentials'>, Schema>> =
  {
    url: {
      type: 'string',
      format: 'http-url',
      description:
        'The server, with any path before /api/v1. Its query string is sent with every request, and it may hold a user and password',
    },
    bearerToken: { ...headerValue, writeOnly: true, description: 'Sent as Authorization: Bearer' },
    bearerTokenFile: textSchema('A file that holds the bearer token, read for every request'),
    basicAuth: {
      type: 'object',
      description: 'Sent as Authorization: Basic',
      writeOnly: true,
      required: ['username'],
      additionalProperties: false,
      properties: {
        username: { type: 'string', description: "The user's name" },
        password: { type: 'string', writeOnly: true, description: 'The password' },
        passwordFile: textSchema('A file that holds the password, read for every request'),
      },
    },
    ...cloudProperties,
    headers: {
      type: 'object',
      description: 'Headers to send with every request, such as X-Scope-OrgID',
      writeOnly: true,
      additionalProperties: headerValue,
    },
    ca: {
      type: 'string',
      description: "PEM certificates to trust in place of the system's",
      // A bundle that is pasted here may include its key.
      writeOnly: true,
      pattern: '-----BEGIN CERTIFICATE-----',
      patternHint: 'a certificate in PEM form (a path belongs in caFile)',
    },
    caFile: textSchema('A file of PEM certificates to trust, read for every request'),
    timeout: durationSchema('The longest that one request may take', '10ms', '10m', DEFAULT_TIMEOUT),
  };

/** `checkOptions`, and what the schema cannot say. */
export function checkConnection(schema: Schema, options: PrometheusConnectionOptions): void {
  checkOptionsExcept(['credentials'], schema, options);
  const url = new URL(options.url);
  // A raw / ? or # in a password ends the host early, and the rest of the password would be shown as the address.
  if (`${url.pathname}${url.search}${url.hash}`.includes('@')) {
    throw optionError(['url'], 'has an @ after its host. Percent-encode it, or move the password to basicAuth');
  }
  const names = Object.keys(options.headers ?? {});
  if (!names.every((name) => HEADER_NAME.test(name))) {
    throw optionError(['headers'], 'must have header names as its keys, such as X-Scope-OrgID');
  }
  const [first, second] = [...waysIn(options), ...(options.cloud ? ['cloud'] : [])];
  if (second) throw optionError([second], `and ${first} both hold credentials. Keep one of them`);
  const cloud = cloudIn(options);
  if (options.credentials !== undefined && !cloud)
    throw optionError(['credentials'], "are for a cloud's Prometheus. Give cloud too");
  if (options.region !== undefined && cloud !== 'aws') throw optionError(['region'], 'is only for the cloud aws');
  if (options.basicAuth?.password !== undefined && options.basicAuth.passwordFile) {
    throw optionError(['basicAuth', 'passwordFile'], 'cannot be given together with password');
  }
  if (options.ca && options.caFile) throw optionError(['caFile'], 'cannot be given together with ca');
}

/** The options that hold credentials of the user's own. */
function waysIn({ url, bearerToken, bearerTokenFile, basicAuth, headers = {} }: PrometheusConnectionOptions): string[] {
  const { username, password } = new URL(url);
  const inHeaders = Object.keys(headers).some((name) => name.toLowerCase() === 'authorization');
  const ways = { bearerToken, bearerTokenFile, basicAuth, url: username || password, headers: inHeaders };
  return Object.entries(ways).flatMap(([option, given]) => (given ? option : []));
}

export const cloudIn = (options: PrometheusConnectionOptions): CloudIdentityOptions['cloud'] =>
  cloudOf(options, new URL(options.url), waysIn(options).length > 0);
