import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isPrescaleError, type Stage } from '@prescale/core';
import { asLiteral } from '../../config/references.js';
import type { WorkloadConfig } from '../../config/schema.js';
import type { Stages } from '../../findings/simulated.js';
import { flagError } from '../../input-errors.js';
import type { Kept } from '../../output-file.js';
import { type Catalogs, catalogsWith } from '../../plugins/catalogs.js';
import { type Catalog, type Choice, createChoice, type Origin, partsOf } from '../../plugins/choices.js';
import { asChoice } from '../../plugins/create-predictor.js';
import { isModulePath } from '../../plugins/find-module.js';
import { loadModules } from '../../plugins/load-modules.js';
import type { Input } from '../input/input.js';
import { choosePredictor, type ChosenPredictor } from './choose-predictor.js';
import { readChoice } from './read-choice.js';
import { rehearse } from './rehearse.js';

interface PluginFlags {
  readonly plugin?: readonly string[];
  readonly predictor?: string;
  readonly model?: string;
  readonly stage?: readonly string[];
}

/** The predictor and the stages of a backtest: those of the flags, or else the workload's. */
export interface Plugins {
  readonly predictor: ChosenPredictor;
  readonly stages?: Stages;
  readonly catalogs: Catalogs;
  /** The keys of the workload that flags change, as a configuration file writes them. */
  readonly changed: Pick<WorkloadConfig, 'predictor' | 'stages'>;
  /** Where the relative paths under a key of the workload start. */
  readonly folderOf: (key: string | undefined) => string;
  /** The modules that flags add, with each path spelt out. */
  readonly added: readonly string[];
  readonly files: Kept;
}

/** Loads the modules, and makes each plugin once, so that a fault in one shows before the history is read. */
export async function choosePlugins(flags: PluginFlags, input: Input): Promise<Plugins> {
  const { configured = { modules: [] }, written, secrets } = input;
  const flagged: Readonly<Record<string, unknown>> = { predictor: flags.predictor, stages: flags.stage };
  const folderOf = (key = ''): string => (flagged[key] === undefined ? written.folder : process.cwd());
  const originOf = (key: string): Origin => ({ folder: folderOf(key), secrets });
  const modules = await loadModules(flags.plugin ?? [], process.cwd(), () => ['--plugin'], configured.modules);
  const catalogs = catalogsWith(modules);
  const added = modules.slice(configured.modules.length).map(({ name }) => (isModulePath(name) ? resolve(name) : name));

  try {
    const origin = originOf('predictor');
    const given =
      flags.predictor === undefined
        ? { written: asChoice(written.workload.predictor), filled: asChoice(configured.predictor), origin }
        : readChoice('--predictor', flags.predictor, catalogs.predictors, origin);
    const predictor = choosePredictor(given, flags.model, catalogs.predictors);
    const stages = flags.stage?.map((text) => readChoice('--stage', text, catalogs.stages, originOf('stages')));
    const choices = stages?.map(({ filled }) => filled) ?? configured.stages ?? [];
    return {
      predictor,
      stages: stagesOf(choices, catalogs.stages, originOf('stages')),
      catalogs,
      changed: {
        ...((flags.predictor ?? flags.model) !== undefined && { predictor: predictor.written }),
        ...(stages && { stages: stages.map((one) => one.written) }),
      },
      folderOf,
      added: added.map(asLiteral),
      files: [['model', predictor.modelFile], ...modules.map(({ url }) => ['plugin', fileURLToPath(url)] as const)],
    };
  } catch (error) {
    // The path of an option would read --stage.name.key.
    throw isPrescaleError(error) ? flagError(error.message.replace(/^(--\w+)\./, '$1 ')) : error;
  }
}

function stagesOf(all: readonly Choice[], catalog: Catalog<Stage>, origin: Origin): Stages | undefined {
  const choices = all.filter((choice) => !catalog[partsOf(choice)[0]]!.isPassive);
  if (choices.length === 0) return undefined;
  const names = choices.map((choice) => partsOf(choice)[0]);
  const create = (): Stage[] =>
    choices.map((choice, i) => rehearse(names[i]!, createChoice(catalog, choice, ['--stage'], origin)));
  create();
  return { names, create };
}
