import type { Flags } from '../flag-table.js';
import type { Io } from '../io.js';
import { type Kept, prepareOutput, type Write } from '../output-file.js';
import { createFeedback } from '../text/feedback.js';
import { byCapacity } from './by-capacity.js';
import { openInput } from './input/open-input.js';
import { byObjective } from './objective/by-objective.js';
import { choosePlugins } from './plugins/choose-plugins.js';
import { type Settings, toSettings } from './settings.js';

/** `prescale backtest`: runs the live loop over a history, compares it with its peers, and advises. */
export async function backtest(name: string, flags: Flags, io: Io): Promise<void> {
  const input = await openInput(name, flags);
  const { secrets } = input;
  const { during, clear } = createFeedback(io, (message) => secrets.conceal(message));
  try {
    const settings = toSettings(flags, input.defaults);
    const plugins = await choosePlugins(flags, input);
    const write = await prepareOutputs(settings, [...input.files, ...plugins.files]);
    const result = await (settings.objective ? byObjective : byCapacity)({ input, settings, plugins, flags, during });

    await write.report?.(await result.report());
    await write.decisions?.(result.decisions());
    await write.timeline?.(result.timeline());
    clear();
    io.out(settings.json ? `${JSON.stringify(result.findings)}\n` : result.summary());
  } catch (thrown) {
    throw secrets.concealError(thrown);
  } finally {
    clear();
  }
}

const OUTPUTS = ['decisions', 'timeline', 'report'] as const;
type Writers = Partial<Record<(typeof OUTPUTS)[number], Write>>;

export async function prepareOutputs(settings: Settings, read: Kept): Promise<Writers> {
  const kept: Kept[number][] = [...read, ['events', settings.events], ['engine', settings.engine]];
  const writers: Writers = {};
  for (const name of OUTPUTS) {
    const file = settings[name];
    if (file !== undefined) writers[name] = await prepareOutput(`--${name}`, file, kept);
    kept.push([name, file]);
  }
  return writers;
}
