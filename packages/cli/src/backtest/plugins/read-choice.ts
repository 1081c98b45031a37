import { checkOptions, isPrescaleError } from '@prescale/core';
import { withinOption } from '@prescale/core/internal';
import { parseDocument } from 'yaml';
import { References } from '../../config/references.js';
import { findFault } from '../../config/yaml-faults.js';
import { flagError } from '../../input-errors.js';
import { findName, flagNameOf } from '../../plugins/catalogs.js';
import { type Catalog, type Choice, type Origin, schemaOf } from '../../plugins/choices.js';
import { quoted } from '../../text/format.js';

/** A choice of a plugin as it is to be printed, and the same with its references filled in. */
export interface FlagChoice {
  readonly written: Choice;
  readonly filled: Choice;
  readonly origin: Origin;
}

/** Reads and checks a flag's `NAME` or `NAME: { key: value }`, which is written as in a configuration file. */
export function readChoice(flag: string, text: string, catalog: Catalog<unknown>, origin: Origin): FlagChoice {
  const written = parse(flag, text, catalog);
  const references = new References(origin.folder, origin.secrets);
  try {
    const filled = references.fill(written, schemaOf(catalog), [flag]) as Choice;
    withinOption([flag], () => checkOptions(schemaOf(catalog), filled));
    return { written, filled, origin };
  } catch (error) {
    if (!isPrescaleError(error) || !error.path) throw error;
    throw flagError(references.unquote(error.message, error.path));
  }
}

function parse(flag: string, text: string, catalog: Catalog<unknown>): Choice {
  const [, given, options = '{}'] = /^\s*([\w-]*)\s*(?::\s*(.*))?$/s.exec(text) ?? [];
  const document = parseDocument(options, { stringKeys: true });
  const fault = findFault(document, options);
  if (given === undefined || fault) {
    throw flagError(`${flag} must be a name, or 'NAME: { key: value }'${fault ? `: ${fault.problem}` : ''}`);
  }
  const name = findName(catalog, given);
  if (name !== undefined) return { [name]: document.toJS() as Choice[string] };
  const names = Object.keys(catalog).map(flagNameOf).join(', ');
  throw flagError(`${flag} must be one of ${names}, not ${quoted(given)}. --plugin MODULE adds more`);
}
