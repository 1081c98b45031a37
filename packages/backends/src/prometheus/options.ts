import { type Duration, durationSchema, type Schema, SIGNAL_KINDS, type SignalKind } from '@prescale/core';
import { type SeriesAggregate, AGGREGATES } from '../shared/aggregate.js';
import { PRESET_NAMES, type PrometheusPreset } from './presets.js';

/** How to reach Prometheus. At most one way to authenticate may be given, and by default none is used. */
export interface PrometheusConnectionOptions {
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

/** The options of `prometheus`. Give either `query`, or `preset` with `labels`. */
export interface PrometheusOptions extends PrometheusConnectionOptions {
  /** PromQL that gives an instant vector or a scalar. */
  query?: string;
  /** What the query measures. Default: `arrivals`. */
  kind?: SignalKind;
  /** A ready-made query and kind, in place of those two. */
  preset?: PrometheusPreset;
  /** For a preset: the labels that pick this workload's series. A `*` in a value stands for any text. */
  labels?: Readonly<Record<string, string>>;
  /** How several series become one value. Default: several series are an error. */
  aggregate?: SeriesAggregate;
  /** An answer that rests on a metric with no sample this recent is missing. Default: `2m`. */
  maxAge?: Duration;
}

/** Twice the scrape interval that Prometheus comes with. */
export const DEFAULT_MAX_AGE = '2m';
/** As long as Prometheus gives a scrape, and well inside a tick. */
export const DEFAULT_TIMEOUT = '10s';

const text = (description: string): Schema => ({ type: 'string', minLength: 1, description });
const headerValue: Schema = { type: 'string', pattern: '^[ -~]+\\s*$', patternHint: 'one line of ASCII text' };

export const prometheusSchema: Schema = {
  type: 'object',
  description: 'Reads demand from a PromQL query',
  required: ['url'],
  additionalProperties: false,
  properties: {
    url: { type: 'string', format: 'http-url', description: 'The server, with any path before /api/v1' },
    query: text('PromQL that gives an instant vector or a scalar'),
    kind: { type: 'string', enum: SIGNAL_KINDS, default: 'arrivals', description: 'What the query measures' },
    preset: { type: 'string', enum: PRESET_NAMES, description: 'A ready-made query and kind, in place of those two' },
    labels: {
      type: 'object',
      description: "For a preset: the labels that pick this workload's series. A * stands for any text",
      minProperties: 1,
      additionalProperties: { type: 'string' },
    },
    aggregate: {
      type: 'string',
      enum: AGGREGATES,
      description: 'How several series become one value. Default: several are an error',
    },
    bearerToken: { ...headerValue, writeOnly: true, description: 'Sent as Authorization: Bearer' },
    bearerTokenFile: text('A file that holds the bearer token, read for every request'),
    basicAuth: {
      type: 'object',
      description: 'Sent as Authorization: Basic',
      writeOnly: true,
      required: ['username'],
      additionalProperties: false,
      properties: {
        username: { type: 'string', description: "The user's name" },
        password: { type: 'string', writeOnly: true, description: 'The password' },
        passwordFile: text('A file that holds the password, read for every request'),
      },
    },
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
    caFile: text('A file of PEM certificates to trust, read for every request'),
    maxAge: durationSchema('An answer from older samples than this is missing', '1s', '1d', DEFAULT_MAX_AGE),
    timeout: durationSchema('The longest that one request may take', '10ms', '10m', DEFAULT_TIMEOUT),
  },
};
