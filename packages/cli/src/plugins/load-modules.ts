import { isPrescaleError, optionError, type OptionPath, PrescaleError } from '@prescale/core';
import { enforcedSchema } from '@prescale/core/internal';
import { mapValues } from '../map-values.js';
import { type Catalogs, catalogsWith, findName, type Kind, KINDS } from './catalogs.js';
import type { Catalog, Plugin } from './choices.js';
import { guardFactory } from './guard-factory.js';
import { type Imported, importModule } from './import-module.js';

/** A module of plugins, with those that it adds. */
export interface PluginModule extends Partial<Catalogs> {
  /** As it was given. */
  readonly name: string;
  readonly url: string;
}

/**
 * Loads modules by their names or their paths from `folder`, and lists them after the `earlier` ones, each only once.
 * A fault is laid to the option at `pathOf` its place among the names.
 */
export async function loadModules(
  names: readonly string[],
  folder: string,
  pathOf: (index: number) => OptionPath,
  earlier: readonly PluginModule[] = [],
): Promise<PluginModule[]> {
  const modules = [...earlier];
  for (const [index, name] of names.entries()) {
    try {
      const imported = await importModule(name, folder);
      if (modules.some(({ url }) => url === imported.url)) continue;
      const module = { name, url: imported.url, ...catalogsIn(imported) };
      requireNewNames(module, modules);
      modules.push(module);
    } catch (error) {
      throw isPrescaleError(error) ? optionError(pathOf(index), `names ${name}, which ${error.message}`) : error;
    }
  }
  return modules;
}

const fault = (problem: string): PrescaleError => new PrescaleError('invalid-input', problem);

function catalogsIn({ url, exported }: Imported): Partial<Catalogs> {
  // The exports of a CommonJS module are its default one.
  const all: Imported['exported'] = { ...(exported.default as object), ...exported };
  const found = KINDS.filter((kind) => all[kind] !== undefined).map((kind) => {
    const factories = all[kind];
    if (typeof factories !== 'object' || factories === null || Array.isArray(factories)) {
      throw fault(`must export ${kind} as an object of factories by name, such as { mine }`);
    }
    return [kind, mapValues({ ...factories }, (create, name) => toPlugin(kind, name, create, url))] as const;
  });
  const meant = KINDS.find((kind) => all[kind] === undefined && holdsFactories(all[kind.slice(0, -1)]));
  if (meant) throw fault(`exports its ${meant} as ${meant.slice(0, -1)}. Call that ${meant}`);
  if (found.some(([, catalog]) => Object.keys(catalog).length > 0)) return Object.fromEntries(found);
  throw fault(`exports no plugin. It needs one of ${KINDS.join(', ')}, as in: export const backends = { mine }`);
}

function holdsFactories(value: unknown): boolean {
  const values: unknown[] = typeof value === 'object' && value !== null ? Object.values(value) : [];
  return values.some((one) => typeof one === 'function' && 'schema' in one);
}

function toPlugin(kind: Kind, name: string, create: unknown, module: string): Plugin<unknown> {
  const exports = `exports ${kind}.${name}`;
  if (!/^[a-z][\w-]*$/i.test(name)) throw fault(`${exports}, whose name must be a word such as officeHours`);
  if (typeof create !== 'function') throw fault(`${exports}, and that must be a factory: a function of its options`);
  if (!('schema' in create)) {
    throw fault(`${exports} with no schema. Make it with withSchema({ type: 'object', properties: {…} }, create)`);
  }
  try {
    return { module, create: guardFactory(kind, create as never, enforcedSchema(create.schema)) };
  } catch (error) {
    throw isPrescaleError(error) ? fault(`${exports}, whose ${error.message}`) : error;
  }
}

function requireNewNames(module: PluginModule, others: readonly PluginModule[]): void {
  const catalogs = catalogsWith(others);
  for (const kind of KINDS) {
    const taken: Catalog<unknown> = catalogs[kind];
    for (const name of Object.keys(module[kind] ?? {})) {
      const same = findName(taken, name);
      if (same === undefined) continue;
      const owner = others.find(({ url }) => url === taken[same]!.module)?.name ?? 'prescale';
      const remedy = 'List in its place a module of your own that exports it under another name';
      throw fault(`exports ${kind}.${name}, but ${owner} has ${kind}.${same} already. ${remedy}`);
    }
  }
}
