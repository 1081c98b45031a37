import { checkOptions, isPrescaleError } from '@prescale/core';
import { withinOption } from '@prescale/core/internal';
import { type Engine, engineSchema } from '@prescale/core/simulate';
import { parseDocument } from 'yaml';
import { findFault } from '../../config/yaml-faults.js';
import { readYaml } from '../../config/yaml-file.js';
import { fileError, flagError } from '../../input-errors.js';
import { ENGINE_EXAMPLE } from '../../latency/words.js';

/** Reads and checks `--engine`: a YAML or JSON file, or the same inline. Over a fit, a few figures will do. */
export async function readEngine(text: string | undefined, isFitted: boolean): Promise<Partial<Engine>> {
  if (text === undefined) {
    if (isFitted) return {};
    throw flagError(`a file does not say how fast a replica is. Give its figures, as in ${ENGINE_EXAMPLE}`);
  }
  const check = (data: unknown, name: string): Partial<Engine> => {
    withinOption([name], () => checkOptions({ ...engineSchema, ...(isFitted && { required: [] }) }, data));
    return data as Partial<Engine>;
  };
  if (text.trimStart().startsWith('{')) return check(parseInline(text), '--engine');

  const yaml = await readYaml(text);
  try {
    return check(yaml.data, 'engine');
  } catch (error) {
    if (!isPrescaleError(error) || !error.path) throw error;
    throw fileError(text, yaml.lineOf(error.path.slice(1)), error.message);
  }
}

function parseInline(text: string): unknown {
  const document = parseDocument(text, { stringKeys: true });
  const fault = findFault(document, text);
  if (fault) throw flagError(`--engine must be a file, or '{ key: value }': ${fault.problem}`);
  return document.toJS();
}
