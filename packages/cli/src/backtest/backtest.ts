import { createHistory, type MetricSource, PrescaleError } from '@prescale/core';
import { COUNTER_REMEDY, countingMs, mostPlausible, resolveSizing } from '@prescale/core/internal';
import type { Trace } from '@prescale/core/simulate';
import { settleCapacity } from '../capacity/settle.js';
import { analyse } from '../findings/analyse.js';
import type { Simulated } from '../findings/simulated.js';
import type { Flags } from '../flag-table.js';
import { flagError } from '../input-errors.js';
import type { Io } from '../io.js';
import { findHpa, todaysHpa } from '../live/todays-hpa.js';
import { type Kept, prepareOutput, type Write } from '../output-file.js';
import { createFeedback, type Feedback, type Warn } from '../text/feedback.js';
import { toReadingOptions } from '../trace/options.js';
import { configurationFor } from './configuration.js';
import { decisionsCsv } from './decisions-file.js';
import { readEvents } from './events-file.js';
import { forecast } from './forecast.js';
import type { Input } from './input/input.js';
import { openInput } from './input/open-input.js';
import { choosePlugins, type Plugins } from './plugins/choose-plugins.js';
import { type Settings, toSettings } from './settings.js';
import { formatSummary } from './summary.js';

/** `prescale backtest`: runs the live loop over a history, compares it with its peers, and advises. */
export async function backtest(name: string, flags: Flags, io: Io): Promise<void> {
  const input = await openInput(name, flags);
  const { secrets } = input;
  const { during, clear } = createFeedback(io, (message) => secrets.conceal(message));
  try {
    const settings = toSettings(flags, input.defaults);
    const plugins = await choosePlugins(flags, input);
    const write = await prepareOutputs(settings, [...input.files, ...plugins.files]);
    const simulated = await simulateHistory(input, settings, plugins, flags, during);
    const { findings, timeline } = await analyse(simulated, during('Comparing').progress);

    await write.report?.((await import('../report/render-report.js')).renderReport(findings, timeline));
    await write.decisions?.(decisionsCsv(simulated.simulation));
    clear();
    io.out(settings.json ? `${JSON.stringify(findings)}\n` : formatSummary(findings));
  } catch (thrown) {
    throw secrets.concealError(thrown);
  } finally {
    clear();
  }
}

async function prepareOutputs(settings: Settings, read: Kept): Promise<{ report?: Write; decisions?: Write }> {
  const { report, decisions, events } = settings;
  const inputs: Kept = [...read, ['events', events]];
  return {
    decisions: decisions === undefined ? undefined : await prepareOutput('--decisions', decisions, inputs),
    report:
      report === undefined ? undefined : await prepareOutput('--report', report, [...inputs, ['decisions', decisions]]),
  };
}

/** What can fail quickly comes before the history, and the history before the forecasts. */
async function simulateHistory(
  input: Input,
  settings: Settings,
  plugins: Plugins,
  flags: Flags,
  during: (work: string) => Feedback,
): Promise<Simulated> {
  const { sizing, warmup, wish, price, gpusPerReplica } = settings;
  const { predictor, name, lackedSides } = plugins.predictor;
  const { stages } = plugins;
  const reading = during('Reading');
  const { warn } = reading;
  const options = toReadingOptions({ ...flags, timezone: sizing.timezone });
  const kind = kindOf(input.source, warn);
  const events = settings.events === undefined ? sizing.events : await readEvents(settings.events, sizing.timezone);
  const found = await findHpa(settings, warn);

  const { trace, label, recorded } = await input.read(options, reading);
  lackedSides(trace.sides, 'the trace').forEach(warn);
  const { capacityPerReplica, capacityEstimate } = settleCapacity(trace, recorded, settings, warn);
  refuseCounter(trace, capacityPerReplica);
  const hpa = todaysHpa(settings, found, { measured: input.query ?? label, capacityPerReplica }, warn);
  const hpaMaximum = found && Math.max(found.maxReplicas, resolveSizing(sizing).minReplicas);
  const policy = { ...sizing, maxReplicas: sizing.maxReplicas ?? hpaMaximum, events };

  const setup = { ...policy, trace, capacityPerReplica, kind, predictor, stages: stages?.create(), warmup };
  const { simulation, reasons, members } = await forecast(setup, name, during('Forecasting'));
  return {
    ...{ simulation, reasons, policy, stages, predictor: name, members, warmup, label, wish, price, gpusPerReplica },
    ...{ hpa: hpa.spec, isFloor: !settings.alone, recorded: recorded.replicas, capacityEstimate },
    configure: (advised) =>
      configurationFor({ written: input.written, plugins, settings, policy, hpa, simulation }, advised),
  };
}

function refuseCounter({ start, stepMs, values }: Trace, capacityPerReplica: number): void {
  if (!countingMs(createHistory({ start, stepMs, values }), mostPlausible(capacityPerReplica, 0))) return;
  const inFile = 'In a file, give the increase a second from each row to the next';
  throw new PrescaleError(
    'invalid-input',
    `the demand only ever rises, as a counter does. ${COUNTER_REMEDY}. ${inFile}`,
  );
}

/** A backtest replays demand as if scaling had no effect on it, which does not hold for every kind. */
function kindOf(source: MetricSource | undefined, warn: Warn): 'arrivals' | 'concurrency' {
  const { kind = 'arrivals' } = source ?? {};
  if (kind === 'backlog') {
    const remedy = 'Use the rate at which work arrives: another --query, or another --demand';
    throw flagError(`a backlog cannot be replayed, as other scaling would have changed it. ${remedy}`);
  }
  if (kind !== 'utilization') return kind;
  warn(
    'utilisation is replayed as if it were demand. It hides what a full fleet turned away, and an LLM server reads busy ' +
      'under one request, so trust a backtest of requests or tokens more',
  );
  return 'arrivals';
}
