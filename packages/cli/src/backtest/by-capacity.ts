import { createHistory, type MetricSource, PrescaleError } from '@prescale/core';
import { COUNTER_REMEDY, countingMs, mostPlausible } from '@prescale/core/internal';
import type { Trace } from '@prescale/core/simulate';
import { settleCapacity } from '../capacity/settle.js';
import { analyse } from '../findings/analyse.js';
import { defaultWarmup } from '../findings/period.js';
import type { Simulated } from '../findings/simulated.js';
import { flagError } from '../input-errors.js';
import { ANY_LIMITS, closeLoop } from '../latency/close-loop.js';
import { todaysHpa } from '../live/todays-hpa.js';
import type { Warn } from '../text/feedback.js';
import { toReadingOptions } from '../trace/options.js';
import { configurationFor, type Draft } from './configuration.js';
import { decisionsCsv, timelineCsv } from './decisions-file.js';
import { forecast } from './forecast.js';
import { replayFlags } from './replay-flags.js';
import { formatSummary } from './summary.js';
import { settlePolicy, type Task, type TaskResult, titleOf } from './task.js';
import { usableWarmup } from './watch-loop.js';

/** A backtest of a demand against a replica's capacity. */
export async function byCapacity(task: Task): Promise<TaskResult> {
  const simulated = await simulateHistory(task);
  let { draft } = simulated;
  const configure: Simulated['configure'] = ({ policy, run }, changes = []) => {
    const { trace, capacityPerReplica } = simulated.simulation.setup;
    const peak = run.desired.reduce(
      (most, count, t) => Math.max(most, count, trace.values[t]! / capacityPerReplica || 0),
      0,
    );
    return configurationFor((draft = { ...draft, policy, peak, changes }));
  };
  const { findings, timeline } = await analyse({ ...simulated, configure }, task.during('Comparing').progress);
  const { setup, prescale, forecasts } = simulated.simulation;
  return {
    ...{ findings, draft, load: { setup, kind: forecasts.kind, hpa: simulated.hpa, today: timeline.today.desired } },
    summary: () => formatSummary(findings),
    report: async () => (await import('../report/render-report.js')).renderReport(findings, timeline),
    decisions: () => decisionsCsv(setup.trace, prescale),
    timeline: () => timelineCsv(timeline),
  };
}

async function simulateHistory(task: Task): Promise<Omit<Simulated, 'configure'> & { draft: Draft }> {
  const { input, settings, plugins, flags, during } = task;
  const { sizing, wish, price, tiers, currency, gpusPerReplica } = settings;
  const { predictor, name, lackedSides } = plugins.predictor;
  const { stages } = plugins;
  const reading = during('Reading');
  const { warn } = reading;
  const options = toReadingOptions({ ...flags, timezone: sizing.timezone });
  const kind = kindOf(input.source, warn);
  const { policy, found } = await settlePolicy(settings, warn);

  const read = await input.read(options, reading, ANY_LIMITS);
  const { trace, label, recorded } = read;
  const warmup = usableWarmup(trace, settings.warmup ?? defaultWarmup(trace), warn);
  lackedSides(trace.sides, 'the trace').forEach(warn);
  const { capacityPerReplica, capacityEstimate } = settleCapacity(trace, recorded, settings, warn);
  refuseCounter(trace, capacityPerReplica);
  const terms = { given: settings.hpa, sizing, found, kind, capacityPerReplica, warmup };
  const servers = closeLoop(read, terms, warn);
  // The closed loop has the HPA's own metrics, and says for itself what it leaves out.
  const open = todaysHpa(
    settings,
    found,
    { measured: input.query ?? label, capacityPerReplica },
    servers ? () => {} : warn,
  );
  const hpa = { ...open, spec: servers?.spec ?? open.spec };

  const setup = { trace, capacityPerReplica, kind, predictor, warmup };
  const played = await forecast({ setup, policy, stages, predictor: name }, during('Forecasting'));
  const draft = { written: input.written, plugins, settings, hpa, sizedBy: { capacityPerReplica }, sides: trace.sides };
  return {
    ...{
      ...played,
      policy,
      stages,
      predictor: name,
      label: titleOf(input, label),
      wish,
      price,
      tiers,
      currency,
      gpusPerReplica,
    },
    ...{ hpa, closedLoop: servers, isFloor: !settings.alone, recorded: recorded.replicas, capacityEstimate },
    flagsWith: replayFlags(task, trace),
    draft: { ...draft, policy, peak: 0, changes: [] },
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
