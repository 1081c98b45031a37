import type { Duration } from '../time/duration.js';

/** The part of JSON Schema that `checkOptions` enforces. Every factory carries one as its `schema`. */
export interface Schema {
  /** Without it, `enum` or `anyOf`, any value passes. */
  readonly type?: 'object' | 'array' | 'string' | 'number' | 'integer' | 'boolean';
  /** Shown by editors. */
  readonly description?: string;
  /** `withSchema` fills it in. `checkOptions` does not. */
  readonly default?: unknown;
  /** The texts that are allowed. */
  readonly enum?: readonly string[];
  /** Alternatives for a value that holds no others. */
  readonly anyOf?: readonly Schema[];
  /** Marks a secret: neither the value nor anything inside it is ever quoted in a message. */
  readonly writeOnly?: boolean;

  /** The least that a number may be. */
  readonly minimum?: number;
  /** What a number must be above. */
  readonly exclusiveMinimum?: number;
  /** The most that a number may be. */
  readonly maximum?: number;

  /** The fewest characters, not counting spaces at either end. */
  readonly minLength?: number;
  /** A regular expression that text must match. */
  readonly pattern?: string;
  /** What `pattern` asks for, in words, such as "a DNS name". */
  readonly patternHint?: string;
  /** A `Duration`, an IANA time zone, or an http or https URL. It replaces `pattern` and `minLength`. */
  readonly format?: 'time-span' | 'timezone' | 'http-url';
  /** The shortest `time-span`. */
  readonly formatMinimum?: Duration;
  /** The longest `time-span`. */
  readonly formatMaximum?: Duration;

  /** The schema of each item of a list. */
  readonly items?: Schema;
  /** The fewest items. */
  readonly minItems?: number;

  /** The schemas of an object's keys, by name. */
  readonly properties?: Readonly<Record<string, Schema>>;
  /** The keys that must be given. */
  readonly required?: readonly string[];
  /** The schema of any other key, or `false` for none. */
  readonly additionalProperties?: false | Schema;
  /** The fewest keys. */
  readonly minProperties?: number;
  /** The most keys. */
  readonly maxProperties?: number;
}

/** The largest count that can be asked for: Kubernetes stores counts in 32 bits. */
export const MOST_REPLICAS = 2 ** 31 - 1;

/** The schema of a `Duration` from `least` to `most`. */
export function durationSchema(description: string, least: Duration, most: Duration): Schema & { type: 'string' };
/** The schema of a `Duration` from `least` to `most`, whose `default` is `byDefault`. */
export function durationSchema(
  description: string,
  least: Duration,
  most: Duration,
  byDefault: Duration,
): Schema & { type: 'string'; default: Duration };
export function durationSchema(description: string, least: Duration, most: Duration, byDefault?: Duration): Schema {
  return {
    type: 'string',
    format: 'time-span',
    formatMinimum: least,
    formatMaximum: most,
    description,
    ...(byDefault !== undefined && { default: byDefault }),
  };
}

export const gpusPerReplicaSchema = {
  type: 'number',
  minimum: 0.01,
  maximum: 1024,
  description:
    'The GPUs that one replica counts for. May be a fraction. Default 1, and in a budget what its pods ask for',
} as const satisfies Schema;
