import type { Command } from 'commander';
import { BACKTEST_OUTPUT } from './backtest-output.js';
import { BACKTEST_RULES } from './backtest-rules.js';
import { CHECK_RULES } from './check.js';
import { EXAMPLES } from './examples.js';
import { INPUT_FORMATS } from './input-formats.js';
import * as overviews from './overviews.js';
import { RUN_RULES } from './run.js';
import { STATUS_RULES } from './status.js';

/** By command: the rules and formats that belong to no one flag, in Markdown. The reference shows them too. */
export const DETAILS: Readonly<Record<string, string>> = {
  demo: overviews.DEMO,
  backtest: overviews.BACKTEST + BACKTEST_RULES + BACKTEST_OUTPUT + INPUT_FORMATS,
  run: overviews.RUN + RUN_RULES,
  release: overviews.RELEASE,
  status: overviews.STATUS + STATUS_RULES,
  check: CHECK_RULES,
  train: overviews.TRAIN,
  export: overviews.EXPORT,
  schema: overviews.SCHEMA,
};

/** `prescale help COMMAND` ends with the details. `--help` only points to them, so that the flags stay in sight. */
export function addDetails(program: Command): void {
  program.addHelpText('after', overviews.PRESCALE.trimEnd());
  for (const command of program.commands) {
    const examples = EXAMPLES[command.name()];
    if (examples) command.addHelpText('after', ['\nExamples:', ...examples].join('\n  '));
    const details = DETAILS[command.name()];
    const pointer = `\nFor its rules and formats, run: prescale help ${command.name()}`;
    if (details) command.addHelpText('after', () => (program.args[0] === 'help' ? details.trimEnd() : pointer));
  }
}
