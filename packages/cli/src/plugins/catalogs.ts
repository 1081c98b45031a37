import type { Backend, MetricSource, Predictor, Stage, StateStore } from '@prescale/core';
import { backendsWith, PREDICTORS, SOURCES, STAGES, STORES } from './built-in.js';
import type { Catalog } from './choices.js';

/** The kinds of plugin that a module can add, each under the name of its export. */
export interface Catalogs {
  readonly backends: Catalog<Backend>;
  readonly sources: Catalog<MetricSource>;
  readonly predictors: Catalog<Predictor>;
  readonly stages: Catalog<Stage>;
  readonly stores: Catalog<StateStore>;
}

export type Kind = keyof Catalogs;

export const KINDS: readonly Kind[] = ['backends', 'sources', 'predictors', 'stages', 'stores'];

/** Our plugins, and after them those that are `added`. */
export function catalogsWith(added: readonly Partial<Catalogs>[]): Catalogs {
  const addedOf = <K extends Kind>(kind: K) => Object.assign({}, ...added.map((one) => one[kind])) as Catalogs[K];
  const sources = { ...SOURCES, ...addedOf('sources') };
  return {
    backends: backendsWith(addedOf('backends'), sources),
    sources,
    predictors: { ...PREDICTORS, ...addedOf('predictors') },
    stages: { ...STAGES, ...addedOf('stages') },
    stores: { ...STORES, ...addedOf('stores') },
  };
}

/** Whether a name now stands for a plugin of another module, so that what was made under it is out of date. */
export function hasReplacements(before: Catalogs, now: Catalogs): boolean {
  return KINDS.some((kind) =>
    Object.entries<{ module?: string }>(before[kind]).some(
      ([name, { module }]) => Object.hasOwn(now[kind], name) && now[kind][name]!.module !== module,
    ),
  );
}

/** A factory's name as a flag writes it: `last-value`. */
export const flagNameOf = (name: string): string => name.replace(/(?<=.)[A-Z]/g, '-$&').toLowerCase();

/** The name in a catalog that is written so, in a file or in a flag. */
export function findName(catalog: Catalog<unknown>, written: string): string | undefined {
  return Object.keys(catalog).find((name) => flagNameOf(name) === flagNameOf(written));
}
