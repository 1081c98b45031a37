import { dirname } from 'node:path';
import { checkOptions, isPrescaleError, type Schema } from '@prescale/core';
import { formatPath } from '@prescale/core/internal';
import { fileError } from '../input-errors.js';
import { loadModules, type PluginModule } from '../plugins/load-modules.js';
import type { Secrets } from '../secrets.js';
import { References } from './references.js';
import { type Config, pluginsSchema } from './schema.js';
import { readYaml, type YamlFile } from './yaml-file.js';

/** A configuration file that has been parsed, and of which only `plugins` has been checked. */
export interface OpenConfig {
  readonly yaml: YamlFile;
  readonly references: References;
  readonly modules: readonly PluginModule[];
  /** Runs `use`, so that a fault that it finds in an option is named by its line. */
  readonly locating: <Result>(use: () => Result) => Result;
}

const schema: Schema = { type: 'object', properties: { plugins: pluginsSchema } };

/** Parses a configuration file and runs the modules that it lists, which decide what the rest of it may say. */
export async function openConfig(file: string, secrets: Secrets): Promise<OpenConfig> {
  const yaml = await readYaml(file);
  const references = new References(dirname(file), secrets);

  function locate(error: unknown): never {
    if (!isPrescaleError(error) || !error.path) throw error;
    const message = error.path.length === 0 ? error.message.replace(formatPath([]), 'the file') : error.message;
    throw fileError(file, yaml.lineOf(error.path), secrets.conceal(references.unquote(message, error.path)));
  }
  function locating<Result>(use: () => Result): Result {
    try {
      return use();
    } catch (error) {
      return locate(error);
    }
  }

  const { plugins = [] } = locating(() => {
    const listed = references.fill({ plugins: (yaml.data as Config | null)?.plugins }, schema);
    checkOptions(schema, listed);
    return listed as Pick<Config, 'plugins'>;
  });
  const modules = await loadModules(plugins, dirname(file), (index) => ['plugins', index]).catch(locate);
  return { yaml, references, modules, locating };
}
