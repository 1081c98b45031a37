import type { Duration } from '../time/duration.js';

/** The part of JSON Schema that `checkOptions` enforces. Every factory carries one as its `schema`. */
export interface Schema {
  readonly type?: 'object' | 'array' | 'string' | 'number' | 'integer' | 'boolean';
  readonly description?: string;
  /** For readers and editors. The factory applies it, not the checker. */
  readonly default?: unknown;
  readonly enum?: readonly string[];
  /** Alternatives for a value that holds no others. */
  readonly anyOf?: readonly Schema[];
  /** Marks a secret: neither the value nor anything inside it is ever quoted in a message. */
  readonly writeOnly?: boolean;

  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;

  readonly minLength?: number;
  readonly pattern?: string;
  /** What `pattern` asks for, in words, such as "a DNS name". */
  readonly patternHint?: string;
  readonly format?: 'time-span' | 'timezone' | 'http-url';
  /** Bounds of a `time-span`. */
  readonly formatMinimum?: Duration;
  readonly formatMaximum?: Duration;

  readonly items?: Schema;
  readonly minItems?: number;

  readonly properties?: Readonly<Record<string, Schema>>;
  readonly required?: readonly string[];
  readonly additionalProperties?: false | Schema;
  readonly minProperties?: number;
  readonly maxProperties?: number;
}

/** The largest count that can be asked for: Kubernetes stores counts in 32 bits. */
export const MOST_REPLICAS = 2 ** 31 - 1;

/** The schema of a `Duration` from `least` to `most`. */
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
