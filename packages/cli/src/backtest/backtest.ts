import {
  type Duration,
  formatDuration,
  type LoopEvent,
  type MemberReport,
  parseDuration,
  resolveSizing,
} from '@prescale/core';
import { simulate, type Trace } from '@prescale/core/simulate';
import { readModel } from '@prescale/predictors';
import { analyse } from '../findings/analyse.js';
import { summariseTrace } from '../findings/describe.js';
import type { Io } from '../io.js';
import { lackedSides, PREDICTORS_BY_FLAG } from '../predictors.js';
import { isoTime, percent } from '../text/format.js';
import { createProgress } from '../text/progress.js';
import { toReadingOptions } from '../trace/options.js';
import { readTrace } from '../trace/read-trace.js';
import { openDecisions } from './decisions-file.js';
import { readEvents } from './events-file.js';
import { toSettings } from './settings.js';
import { formatSummary } from './summary.js';

type Warn = (message: string) => void;

/** `prescale backtest`: runs the live loop over a recorded trace, beside an HPA and the oracle. */
export async function backtest(file: string, flags: Readonly<Record<string, unknown>>, io: Io): Promise<void> {
  const settings = toSettings(flags);
  const { capacityPerReplica, sizing, events, warmup, predictor, model, decisions, json } = settings;
  const known = events === undefined ? undefined : await readEvents(events, sizing.timezone);
  const weights = model === undefined ? undefined : readModel(model);
  const { trace } = await readTrace(file, toReadingOptions(flags), { warn: (text) => io.err(`warning: ${text}\n`) });
  const writeDecisions =
    decisions === undefined ? undefined : await openDecisions(decisions, { trace: file, model, events });
  const progress = createProgress(io);
  const warn: Warn = (message) => (progress.clear(), io.err(`warning: ${message}\n`));
  warnIfMostlyMissing(trace, warn);
  if (model && weights) lackedSides(model, weights.sides, trace.sides).forEach(warn);

  let hasLearned = false;
  let members: readonly MemberReport[] | undefined;
  const policy = { ...sizing, events: known };
  const simulation = await simulate({
    ...policy,
    trace,
    capacityPerReplica,
    predictor: PREDICTORS_BY_FLAG[predictor]!(weights && { weights }),
    warmup: usableWarmup(trace, warmup, warn),
    onFrame({ forecasts: { demand } }, step) {
      progress.show('Forecasting', step / trace.values.length);
      hasLearned ||= demand !== undefined && demand.fallback !== 'warming-up';
      members = demand?.members ?? members;
    },
    onEvent: firstOfEachProblem(warn),
  });
  if (!hasLearned) warn(`the trace is too short for ${predictor} to learn from, so the last value was used throughout`);

  await writeDecisions?.(simulation);
  const { minReplicas, maxReplicas, targetUtilization } = resolveSizing(sizing);
  const averageValue = (settings.hpaTarget ?? targetUtilization) * capacityPerReplica;
  const hpa = { averageValue, minReplicas: Math.max(1, minReplicas), maxReplicas };
  const { wish, price, gpusPerReplica, alone } = settings;
  const inputs = { simulation, policy, predictor, members, warmup, hpa, wish, price, gpusPerReplica };
  const { findings } = await analyse(
    { ...inputs, label: 'demand', isFloor: !alone, configure: (advised) => JSON.stringify(advised) ?? '' },
    (share) => progress.show('Comparing', share),
  );
  progress.clear();
  io.out(json ? `${JSON.stringify(findings)}\n` : formatSummary(findings));
}

function warnIfMostlyMissing(trace: Trace, warn: Warn): void {
  const { from, to, step, steps, missingSteps } = summariseTrace(trace);
  if (missingSteps <= steps / 2) return;
  const found = `${percent(missingSteps / steps)} of the steps of ${step} from ${from} to ${to} have no value`;
  warn(`${found}. Capacity is held through a gap: look for a stray row, or write 0 where there was no demand`);
}

function usableWarmup({ values, stepMs }: Trace, warmup: Duration, warn: Warn): Duration {
  for (let t = Math.round(parseDuration(warmup) / stepMs); t < values.length; t++) {
    if (!Number.isNaN(values[t])) return warmup;
  }
  const span = formatDuration(values.length * stepMs);
  warn(`--warmup ${warmup} leaves nothing of this ${span} trace to score, so all of it is scored, learning included`);
  return '0s';
}

// Gaps and bursts are ordinary in a trace, and the decisions file marks each one.
function firstOfEachProblem(warn: Warn): (event: LoopEvent) => void {
  const told = new Set(['signal-missing', 'burst-started']);
  return ({ level, code, time, message }) => {
    if (level === 'info' || told.has(code)) return;
    told.add(code);
    warn(`at ${isoTime(time)}: ${message}`);
  };
}
