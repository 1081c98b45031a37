import { Command } from 'commander';
import { version } from '../package.json';
import { BACKTEST_FLAGS } from './backtest/flags.js';
import type { Io } from './io.js';
import type { RunFlags } from './run/run.js';

/** The commands and their flags. Each command's code loads only when it runs, which keeps `--help` fast. */
export function createProgram(io: Io, onFailure: () => void): Command {
  const program = new Command('prescale')
    .description('Forecasts demand, and has GPU capacity ready before it arrives.')
    .version(version)
    .configureOutput({ writeOut: (text) => io.out(text), writeErr: (text) => io.err(text) })
    .exitOverride();

  program
    .command('demo')
    .description('replay a generated incident beside an HPA')
    .action(async () => (await import('./demo/demo.js')).demo(io));

  const backtest = program
    .command('backtest')
    .description('show what prescale and an HPA would have done with recorded demand')
    .argument('<trace>', 'a CSV file of timestamp,value')
    .action(async (trace: string, flags: Record<string, unknown>) => {
      await (await import('./backtest/backtest.js')).backtest(trace, flags, io);
    });
  for (const { name, value, help } of Object.values(BACKTEST_FLAGS)) {
    backtest.option(value ? `${name} <${value}>` : name, help);
  }

  program
    .command('run')
    .description('scale the workloads of a configuration file')
    .argument('<config>', 'a YAML file that lists the workloads')
    .option('--once', 'decide once for each workload, leave that in force, and exit')
    .option('--dry-run', 'decide, and write nothing')
    .action(async (config: string, flags: RunFlags) => {
      const succeeded = await (await import('./run/run.js')).run(config, flags, io);
      if (!succeeded) onFailure();
    });

  for (const command of [program, ...program.commands]) command.showHelpAfterError(validUsage(command));
  return program;
}

function validUsage({ commands, options, registeredArguments, parent }: Command): string {
  if (!parent) return `The commands are ${commands.map((command) => command.name()).join(', ')}. See prescale --help`;
  const files = registeredArguments.map((argument) => `<${argument.name()}> (${argument.description})`);
  return `It takes ${[...files, ...options.map(({ long }) => long), '--help'].join(', ')}`;
}
