import { DAY_MS, formatDuration } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import type { Trace } from '@prescale/core/simulate';
import { outlay } from '../text/costs.js';
import { figure, isoTime, percent, plural } from '../text/format.js';
import { hasPattern } from './accuracy.js';
import { type Aim, meets, WORTHWHILE } from './choose.js';
import type { LatencyEffect } from './closed-loop.js';
import type { Accuracy, TraceSummary } from './findings.js';
import { WEEK_MS } from './period.js';
import { type Comparison, listed, type Run } from './runs.js';
import type { Simulated } from './simulated.js';
import { tiersInWords } from './tier-costs.js';

const FOR_LATENCY =
  'To size for latency, give an objective in place of --capacity, such as --first-token 2s --per-token 50ms.';

export function summariseTrace({ start, stepMs, values }: Trace): TraceSummary {
  let [gaps, missingSteps] = [0, 0];
  for (let t = 0; t < values.length; t++) {
    if (!Number.isNaN(values[t])) continue;
    missingSteps++;
    if (!Number.isNaN(values[t - 1])) gaps++;
  }
  const to = isoTime(start + (values.length - 1) * stepMs);
  return { from: isoTime(start), to, step: formatDuration(stepMs), steps: values.length, gaps, missingSteps };
}

export function gapsInWords({ gaps, missingSteps }: TraceSummary): string {
  return gaps === 0 ? 'no gaps' : `${figure(missingSteps)} missing in ${plural(gaps, 'gap')}`;
}

/** Why no scaler may be able to meet the aim, as the end of a sentence. */
export function obstacleIn({ simulation: { oracle }, policy }: Simulated): string {
  const { maxReplicas } = resolveSizing(policy);
  return oracle.desired.includes(maxReplicas) ? ` within the maximum of ${plural(maxReplicas, 'replica')}` : '';
}

const NO_RIVALS = ['oracle', 'prescale', 'floor'];

/** A note, if a scaler that the verdict is not about did as well as those that it is, or clearly better. */
export function betterRival(compared: readonly Run[], others: readonly Run[], aim: Aim): string[] {
  const toBeat = Math.min(...compared.map((run) => (meets(run, aim) ? outlay(run) : Infinity)));
  const [best] = others
    .filter((run) => !NO_RIVALS.includes(run.id) && run.unserved <= aim.unserved && outlay(run) < toBeat)
    .sort((a, b) => outlay(a) - outlay(b));
  if (!best) return [];
  const how =
    outlay(best) < (1 - WORTHWHILE) * toBeat ? 'better than these three' : 'as well as the best of these three';
  return [`With its settings picked in hindsight, "${best.name}" did ${how}.`];
}

interface Found {
  readonly aim: Aim;
  readonly options: Comparison<{ readonly run: Run; readonly effect?: LatencyEffect }>;
  readonly others: readonly Run[];
  readonly accuracy: Accuracy | undefined;
}

/** What to know before trusting the verdict. */
export function notesOn(
  { simulation, policy, predictor, wish }: Simulated,
  { aim, options, others, accuracy }: Found,
): string[] {
  const { values, stepMs } = simulation.setup.trace;
  const { goal } = options.ours.run.settings!;
  const notes = listed(options).flatMap(({ run, effect }) =>
    effect ? `"${run.name}" would take ${effect.words}.` : [],
  );
  if (options.ours.effect?.isWorse) notes.push(FOR_LATENCY);
  if (wish.allowance && goal !== policy.goal) notes.push(`For your allowance, prescale is given a goal of ${goal}.`);
  if (policy.events?.length)
    notes.push('Only prescale follows your events, so it alone pays for the replicas that they ask for.');
  if (accuracy && accuracy.lastValueError > 0 && !hasPattern(accuracy)) {
    const other = `The predictor ${predictor} found too little pattern to gain, though --predictor auto may find more.`;
    notes.push(predictor === 'auto' ? 'This demand has too little pattern for a forecast to gain much.' : other);
  }
  if (values.length * stepMs < 2 * WEEK_MS - DAY_MS)
    notes.push('With under two weeks of history, no weekly pattern can be learned.');
  return [
    ...notes,
    ...betterRival(
      listed(options).map(({ run }) => run),
      others,
      aim,
    ),
  ];
}

export function assumptionsOf(simulated: Simulated, isRecorded: boolean): string[] {
  const { simulation, closedLoop, gpusPerReplica, stages } = simulated;
  const hpa = simulated.hpa.spec;
  const { capacityPerReplica, leadMs } = simulation.setup;
  return [
    `A replica serves ${Number(capacityPerReplica.toPrecision(4))} at 100%, and has ${gpusPerReplica} GPU${gpusPerReplica === 1 ? '' : 's'}.`,
    `It serves ${formatDuration(leadMs)} after it is ordered, and is billed while it boots. Scaling down cancels booting replicas first.`,
    `Demand above the ready capacity is dropped, not queued${closedLoop ? ', except on the simulated servers' : ', and latency is not modelled'}.`,
    'Machines are never out of stock, and whole nodes are not counted: a replica that goes stops costing at once.',
    ...tiersInWords(simulated.tiers),
    ...(simulated.tiers
      ? ["The other scalers' costs are estimates: those of prescale's counts, scaled to their mean."]
      : []),
    ...(closedLoop?.assumptions ?? [
      `Your HPA is taken to aim at ${percent(hpa.averageValue / capacityPerReplica)} of a replica's capacity, with a minimum of ${hpa.minReplicas ?? 1}. It sees the true demand with no delay, which flatters it.`,
    ]),
    ...(isRecorded
      ? ['What you run today is the recorded replica count, with each increase taking the same time to boot.']
      : []),
    ...(stages ? [`Only prescale's runs have the stages: ${stages.names.join(', ')}.`] : []),
    'No scaler sees the future, except the oracle. In a gap, each holds its count.',
    'The plain alternative and the other scalers have their settings picked in hindsight, which flatters them. prescale is given only a goal.',
    'A month has 730 hours.',
  ];
}
