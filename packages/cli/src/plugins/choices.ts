import type { OptionPath, Schema } from '@prescale/core';
import { withinOption } from '@prescale/core/internal';
import { mapValues } from '../map-values.js';
import type { Secrets } from '../secrets.js';
import { resolvePaths } from './paths.js';

/** One factory's name, with its options: `{ hpa: { namespace, name } }`. */
export type Choice = Readonly<Record<string, Readonly<Record<string, unknown>>>>;

/** A factory that a configuration file can name. Its options have passed its schema. */
export interface Plugin<Made> {
  readonly create: ((options: never) => Made) & { readonly schema: Schema };
  /** The URL of the module that it came from, if it is not one of ours. */
  readonly module?: string;
  /** For a stage: it leaves the frame as it is, so a backtest does without it. */
  readonly isPassive?: true;
  readonly slots?: Slots;
  /** What it would write to, in words. Two plugins with the same target would undo each other. */
  readonly target?: (options: Readonly<Record<string, string>>) => string;
}

/** The options that take a plugin or a list of them, each with what it may be. `[slots]` is a list of objects with those. */
interface Slots {
  readonly [option: string]: Catalog<unknown> | [Slots];
}

/** Plugins of one kind, by name. */
export type Catalog<Made> = Readonly<Record<string, Plugin<Made>>>;

/** What a plugin writes to, and where that plugin stands in the file. */
export interface Target {
  readonly identity: string;
  /** What to call it, if its identity may hold a secret. */
  readonly words?: string;
  readonly path: OptionPath;
}

/** Where choices were written. */
export interface Origin {
  /** Where relative paths start. */
  readonly folder: string;
  /** It learns the secret options of each plugin that is not ours. */
  readonly secrets: Secrets;
}

/** The factory's name and its options. */
export const partsOf = (choice: Choice): [name: string, options: Choice[string]] => Object.entries(choice)[0]!;

/** The schema of a `Choice` between factories, given the schema of each by name. */
export function choiceOf(properties: Readonly<Record<string, Schema>>): Schema {
  return { type: 'object', properties, additionalProperties: false, minProperties: 1, maxProperties: 1 };
}

export function schemaOf(catalog: Catalog<unknown>): Schema {
  return choiceOf(mapValues(catalog, ({ create: { schema }, slots }) => (slots ? filled(schema, slots) : schema)));
}

function filled(schema: Schema, slots: Slots): Schema {
  const properties = mapValues(slots, (inner, key): Schema => {
    const own = schema.properties?.[key];
    if (Array.isArray(inner)) return { ...own, items: filled(own!.items!, inner[0]) };
    return own?.type === 'array'
      ? { ...own, items: schemaOf(inner) }
      : { ...schemaOf(inner), description: own?.description };
  });
  return { ...schema, properties: { ...schema.properties, ...properties } };
}

/** Makes the chosen plugin, and those within it. It stands at `path`. */
export function createChoice<Made>(catalog: Catalog<Made>, choice: Choice, path: OptionPath, origin: Origin): Made {
  const [name, options] = partsOf(choice);
  const { create, module, slots = {} } = catalog[name]!;
  // Ours are known to keep their secrets to themselves.
  if (module) origin.secrets.addMarked(options, create.schema);
  return withinOption([...path, name], () => {
    const found = resolvePaths(options, create.schema, origin.folder);
    const resolved = mapSlots(found.options, slots, [], (...inner) => createChoice(...inner, origin));
    const made = create(resolved as never);
    // Ours only read their files. Another's may be yet to write one.
    if (!module) found.requireReadable();
    return made;
  });
}

/** All that the chosen plugin and those within it write to. */
export function targetsOf(catalog: Catalog<unknown>, choice: Choice, path: OptionPath): Target[] {
  const [name, options] = partsOf(choice);
  const { target, module, slots = {} } = catalog[name]!;
  // Which of another's options name its target is not known, but the same options cannot name two.
  if (module && Object.keys(options).length > 0) {
    const identity = JSON.stringify([name, ...Object.entries(options).sort()]);
    return [{ identity, words: `the backend ${name}, with the options`, path }];
  }
  const within: Target[] = [];
  mapSlots(options, slots, [...path, name], (...inner) => within.push(...targetsOf(...inner)));
  return target ? [{ identity: target(options as Record<string, string>), path }, ...within] : within;
}

/** The options, with what `map` makes of each choice in them. */
function mapSlots(
  options: Choice[string],
  slots: Slots,
  path: OptionPath,
  map: (catalog: Catalog<unknown>, choice: Choice, path: OptionPath) => unknown,
): Choice[string] {
  return mapValues(options, (value, key) => {
    if (!Object.hasOwn(slots, key) || value === undefined) return value;
    const inner = slots[key]!;
    const mapOne = (one: Choice, at: OptionPath): unknown =>
      Array.isArray(inner) ? mapSlots(one, inner[0], at, map) : map(inner, one, at);
    if (!Array.isArray(value)) return mapOne(value as Choice, [...path, key]);
    return value.map((one: Choice, i) => mapOne(one, [...path, key, i]));
  });
}
