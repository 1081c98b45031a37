import { CommanderError } from 'commander';
import type { Io } from './io.js';
import { createProgram } from './program.js';

const SUCCESS = 0;
const FAILURE = 1;
const BAD_INPUT = 2;

/** Runs the command line, and resolves to its exit code. Never rejects. */
export async function main(argv: readonly string[], io: Io): Promise<number> {
  let status = SUCCESS;
  try {
    await createProgram(io, () => (status = FAILURE)).parseAsync(argv, { from: 'user' });
    return status;
  } catch (thrown) {
    // Commander has printed its own message.
    if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? SUCCESS : BAD_INPUT;
    const { toPrescaleError } = await import('@prescale/core');
    const { code, message } = toPrescaleError(thrown);
    io.err(`error: ${message}\n`);
    return ['invalid-options', 'invalid-input', 'unreadable-data'].includes(code) ? BAD_INPUT : FAILURE;
  }
}
