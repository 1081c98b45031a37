import { checkOptions } from './check-options.js';
import { enforcedSchema } from './enforced-schema.js';
import type { CheckedOptionsOf, OptionsOf } from './options-of.js';
import type { Schema } from './schema.js';

/** Makes a plugin from its options, which it checks. If none is required, it may be called without any. */
export interface Factory<Options, Made> {
  (...given: Record<never, never> extends Options ? [options?: Options] : [options: Options]): Made;
  /** The JSON Schema of the options. */
  readonly schema: Schema;
}

/**
 * Makes a factory that a configuration file can name. It checks its options against `schema`, fills in each `default`,
 * and then calls `create`. The type of the options comes from the schema. A keyword that would not be enforced is
 * refused at once, and an object that lists its `properties` takes no others, unless it has `additionalProperties`.
 *
 * Check anything else in `create`, and throw `optionError`. In a configuration file, an option called `file` or
 * `folder`, or whose name ends in `File` or `Folder`, is a path from that file's folder. Text whose name ends in
 * `token`, `password`, `secret` or `apiKey` is `writeOnly` by default, and the command line hides it if it has six
 * characters or more.
 *
 * ```ts
 * const constant = withSchema(
 *   { type: 'object', properties: { value: { type: 'number', minimum: 0, default: 1 } } },
 *   ({ value }): MetricSource => ({ kind: 'arrivals', read: async ({ now }) => ({ time: now, value }) }),
 * );
 * ```
 */
export function withSchema<const S extends Schema & { readonly type: 'object' }, Made>(
  schema: S,
  create: (options: CheckedOptionsOf<S>) => Made,
): Factory<OptionsOf<S>, Made> {
  const enforced = enforcedSchema(schema);
  function factory(options: unknown = {}): Made {
    checkOptions(enforced, options);
    return create(withDefaults(enforced, options) as CheckedOptionsOf<S>);
  }
  return Object.assign(factory, { schema: enforced });
}

function withDefaults(schema: Schema, given: unknown = structuredClone(schema.default)): unknown {
  const { properties = {}, additionalProperties, items } = schema;
  if (given === undefined) return undefined;
  if (items) return (given as unknown[]).map((item) => withDefaults(items, item));
  // An object whose keys are not described may be one of the host's own, such as a client.
  if (!schema.properties && !additionalProperties) return given;
  const object = given as Record<string, unknown>;
  const entries = Object.keys({ ...properties, ...object }).map((key) => {
    const own = Object.hasOwn(properties, key) ? properties[key]! : additionalProperties || {};
    return [key, withDefaults(own, object[key])] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
