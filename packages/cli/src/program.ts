import { Command, Option } from 'commander';
import { version } from '../package.json';
import { BACKTEST_FLAGS, BACKTEST_HELP } from './backtest/flags.js';
import type { CheckFlags } from './check/check.js';
import type { DemoFlags } from './demo/demo.js';
import { addDetails } from './details/details.js';
import type { ExportFlags } from './export/export.js';
import type { Flags, FlagTable } from './flag-table.js';
import type { Io } from './io.js';
import { WORKLOAD_FLAGS } from './live/flags.js';
import type { ReleaseFlags } from './release/release.js';
import type { RunFlags } from './run/run.js';
import type { StatusFlags } from './status/status.js';
import { READING_FLAGS } from './trace/flags.js';
import type { TrainFlags } from './train/train.js';

const TRACE_HELP = 'a CSV file or other export (- for standard input), or a snapshot';
const STATE_HELP = "the folder of the snapshots (default: the configuration's store, or else a folder beside it)";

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
    .option('--report <file>', 'also write the report of a backtest of it to this HTML file')
    .action(async (flags: DemoFlags) => (await import('./demo/demo.js')).demo(flags, io));

  const backtest = program
    .command('backtest')
    .description('show what prescale would have saved, beside your HPA and other scalers')
    .argument('<trace>', 'a CSV file or other export (- for standard input), a Prometheus URL, or a YAML configuration')
    .action(async (input: string, flags: Flags) => {
      if (await (await import('./fleet/is-fleet.js')).isFleet(input, flags))
        await (await import('./fleet/backtest-fleet.js')).backtestFleet(input, flags, io);
      else await (await import('./backtest/backtest.js')).backtest(input, flags, io);
    });
  addFlags(backtest, BACKTEST_HELP);

  program
    .command('run')
    .description('scale the workloads of a configuration file')
    .argument('<config>', 'a YAML file that lists the workloads')
    .option('--once', 'decide once for each workload, leave that in force, and exit')
    .option('--dry-run', 'decide, and write nothing')
    .option('--state <folder>', STATE_HELP)
    .option(
      '--listen <host:port>',
      "where to serve metrics, health and status (default: the file's server, or 127.0.0.1:9464)",
    )
    .action(async (config: string, flags: RunFlags) => {
      const succeeded = await (await import('./run/run.js')).run(config, flags, io);
      if (!succeeded) onFailure();
    });

  program
    .command('release')
    .description('hand back every floor that run has raised, before prescale is removed')
    .argument('<config>', 'the YAML file that run was given')
    .option('--stop <namespace/name>', "first scale prescale's own Deployment to zero")
    .option('--timeout <duration>', 'how long to try for', '4m')
    .action(async (config: string, flags: ReleaseFlags) => {
      const succeeded = await (await import('./release/release.js')).release(config, flags, io);
      if (!succeeded) onFailure();
    });

  program
    .command('status')
    .description("show a running controller's workloads, and what prescale has saved or would have")
    .argument('[url]', 'where prescale run listens (default: http://127.0.0.1:9464)')
    .option('--json', 'print the status as JSON')
    .action(async (url: string | undefined, flags: StatusFlags) => {
      await (await import('./status/status.js')).status(url, flags, io);
    });

  program
    .command('check')
    .description('try a configuration file, changing nothing, and say what to fix')
    .argument('<config>', 'a YAML file that lists the workloads')
    .option('--state <folder>', STATE_HELP)
    .option('--json', 'print the result as JSON')
    .action(async (config: string, flags: CheckFlags) => {
      const succeeded = await (await import('./check/check.js')).check(config, flags, io);
      if (!succeeded) onFailure();
    });

  const train = program
    .command('train')
    .description('fine-tune the Bi-LSTM on recorded demand')
    .argument('<trace>', TRACE_HELP)
    .option('--out <file>', 'where to write the model, if it is better than the old', 'model.json')
    .option('--model <file>', 'the model to start from, and to beat (default: the pretrained one)')
    .option('--timezone <zone>', BACKTEST_FLAGS.timezone!.help)
    .option('--batches <count>', 'how long to learn for (default: 400)')
    .option('--json', 'print the result as JSON')
    .action(async (trace: string, flags: TrainFlags) => (await import('./train/train.js')).train(trace, flags, io));
  addFlags(train, { 'Reading the file:': READING_FLAGS });

  program
    .command('export')
    .description('print the demand that run has observed, as CSV')
    .argument('<config>', 'the YAML file that run was given')
    .option('--workload <name>', WORKLOAD_FLAGS.workload.help)
    .option('--demand <name>', WORKLOAD_FLAGS.demand.help)
    .option('--state <folder>', STATE_HELP)
    .action(async (config: string, flags: ExportFlags) => {
      await (await import('./export/export.js')).exportDemand(config, flags, io);
    });

  program
    .command('schema')
    .description('print the JSON Schema of the configuration file, for editors')
    .argument('[config]', 'a YAML file whose plugins it is to know')
    .action(async (config?: string) => (await import('./schema/print-schema.js')).printSchema(config, io));

  addDetails(program);
  for (const command of [program, ...program.commands]) command.showHelpAfterError(validUsage(command));
  return program;
}

/** A flag that is in several groups is listed in the first. */
function addFlags(command: Command, groups: Readonly<Record<string, FlagTable>>): void {
  for (const [heading, flags] of Object.entries(groups)) {
    for (const { name, value, help, repeats } of Object.values(flags)) {
      if (command.options.some(({ long }) => long === name)) continue;
      const option = new Option(value ? `${name} <${value}>` : name, help).helpGroup(heading);
      command.addOption(repeats ? option.argParser((one, earlier: string[] = []) => [...earlier, one]) : option);
    }
  }
}

function validUsage({ commands, options, registeredArguments, parent }: Command): string {
  if (!parent) return `The commands are ${commands.map((command) => command.name()).join(', ')}. See prescale --help`;
  const files = registeredArguments.map(
    (one) => `${one.required ? `<${one.name()}>` : `[${one.name()}]`} (${one.description})`,
  );
  return `It takes ${[...files, ...options.map(({ long }) => long), '--help'].join(', ')}`;
}
