import { basename } from 'node:path';
import { PrescaleError, systemClock } from '@prescale/core';
import { backtest, prepareOutputs } from '../backtest/backtest.js';
import { refuseOthers } from '../backtest/input/open-input.js';
import { hasTiers, workloadInput } from '../backtest/input/workload-input.js';
import { choosePlugins } from '../backtest/plugins/choose-plugins.js';
import { spellOut } from '../backtest/replay-flags.js';
import { toSettings } from '../backtest/settings.js';
import type { Task, TaskResult } from '../backtest/task.js';
import { readConfig } from '../config/read-config.js';
import type { Flags } from '../flag-table.js';
import type { Io } from '../io.js';
import type { LiveFlags } from '../live/flags.js';
import { spanOf } from '../live/span.js';
import { createFeedback } from '../text/feedback.js';
import { isoTime } from '../text/format.js';
import { addUp } from './add-up.js';
import { commonTo } from './common-period.js';
import { refuseFlagsForOne } from './flags.js';
import { playFleet } from './play-fleet.js';
import { formatFleet } from './summary.js';
import { TooLittle } from './workload.js';

/** `prescale backtest` of a whole configuration: every workload and pool, added up. */
export async function backtestFleet(file: string, given: Flags, io: Io): Promise<void> {
  refuseOthers('a YAML configuration', given);
  const configuration = await readConfig(file);
  const { config, secrets } = configuration;
  const [names, first] = [config.workloads.map(({ name }) => name), config.workloads[0]!];
  refuseFlagsForOne(given, names.length);
  const { during, clear } = createFeedback(io, (message) => secrets.conceal(message));
  try {
    // A fault in the flags is no workload's, so they are checked by themselves first.
    const defaults =
      names.length > 1
        ? { capacityPerReplica: 1, hasPrices: hasTiers(configuration) }
        : (await workloadInput(file, given, configuration)).defaults;
    const settings = toSettings(given, defaults);
    const timezone = settings.sizing.timezone ?? first.timezone ?? 'UTC';
    const { until, lead } = given as LiveFlags & { lead?: string };
    const { to } = spanOf({ until, since: '1m' }, { step: '1s', timezone }, systemClock.now());
    const flags = { ...given, until: isoTime(to) };
    const read = [...configuration.files.keys()].map((path) => ['configuration and what it reads', path] as const);
    const write = await prepareOutputs(settings, read);

    async function taskOf(workload: string): Promise<Task> {
      const input = await workloadInput(file, { ...flags, workload }, configuration);
      const named: Task['during'] = (work) => {
        const { warn, progress } = during(`${work} ${workload}`);
        return { progress, warn: (message) => warn(`${workload}: ${message}`) };
      };
      const [own, plugins] = [toSettings(flags, input.defaults), await choosePlugins(given, input)];
      // No output may replace a plugin either.
      await prepareOutputs(own, plugins.files);
      return { input, settings: own, plugins, flags, during: named };
    }
    let only: TaskResult | undefined;
    const onResult = (result: TaskResult): void => void (only = names.length === 1 ? result : undefined);
    const { common, failures, ...played } = await playFleet({ configuration, taskOf, during, onResult });

    const errors = [...failures.values()];
    const isShort = errors.some((error) => error instanceof TooLittle);
    // With too little history the only workload's own backtest still has its figures to give.
    if (names.length === 1 && isShort) return await backtest(file, given, io);
    if (played.parts.length === 0 && !isShort) throw noneWorked(failures);

    const leftOut = names.flatMap((name) =>
      failures.has(name) ? [{ name, cause: secrets.conceal(failures.get(name)!.message) }] : [],
    );
    const findings = addUp({
      ...{ ...played, leftOut, timezone, price: settings.price, currency: settings.currency },
      ...(common ?? commonTo([{ name: '', hasObjective: false, from: to, to, stepMs: 1000 }], '0s')),
      hasBudget: config.workloads.some(({ budget }) => budget !== undefined),
      flags: [...spellOut(flags, secrets), ...(lead === undefined ? [] : ['--lead', lead])],
    });
    await write.report?.((await import('./report.js')).renderFleetReport(findings, basename(file)));
    await write.decisions?.(only!.decisions());
    clear();
    io.out(settings.json ? `${JSON.stringify({ ...only?.findings, ...findings })}\n` : formatFleet(findings));
  } catch (thrown) {
    throw secrets.concealError(thrown);
  } finally {
    clear();
  }
}

function noneWorked(failures: ReadonlyMap<string, PrescaleError>): PrescaleError {
  const [first, ...others] = failures.values();
  if (others.every(({ message }) => message === first!.message)) return first!;
  const causes = [...failures].map(([name, { message }]) => `${name}: ${message}`);
  return new PrescaleError(first!.code, `no workload can be backtested. ${causes.join('. ')}`);
}
