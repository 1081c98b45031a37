import type { Command } from 'commander';
import { BACKTEST_OUTPUT } from './backtest-output.js';
import { BACKTEST_RULES } from './backtest-rules.js';
import { CHECK_RULES } from './check.js';
import { INPUT_FORMATS } from './input-formats.js';
import { RUN_RULES } from './run.js';
import { STATUS_RULES } from './status.js';

/** By command: the rules and formats that belong to no one flag, in Markdown. The reference shows them too. */
export const DETAILS: Readonly<Record<string, string>> = {
  backtest: BACKTEST_RULES + BACKTEST_OUTPUT + INPUT_FORMATS,
  run: RUN_RULES,
  status: STATUS_RULES,
  check: CHECK_RULES,
};

/** `prescale help COMMAND` ends with the details. `--help` only points to them, so that the flags stay in sight. */
export function addDetails(program: Command): void {
  for (const command of program.commands) {
    const details = DETAILS[command.name()];
    const pointer = `\nFor its rules and formats, run: prescale help ${command.name()}`;
    if (details) command.addHelpText('after', () => (program.args[0] === 'help' ? details.trimEnd() : pointer));
  }
}
