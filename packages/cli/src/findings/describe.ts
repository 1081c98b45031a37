import { formatDuration } from '@prescale/core';
import type { Trace } from '@prescale/core/simulate';
import { figure, isoTime, percent, plural } from '../text/format.js';
import type { Curve, TraceSummary } from './findings.js';
import type { Simulated } from './simulated.js';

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

/** By their cost at the goal. Those that never reach it are last. */
export function cheapestFirst(curves: readonly Curve[]): Curve[] {
  return curves.toSorted((a, b) => (a.replicasAt.goal ?? Infinity) - (b.replicasAt.goal ?? Infinity) || 0);
}

export function assumptionsOf(simulated: Simulated): string[] {
  const { simulation, hpa, closedLoop, gpusPerReplica, recorded, stages } = simulated;
  const { capacityPerReplica, leadMs } = simulation.setup;
  return [
    `A replica serves ${Number(capacityPerReplica.toPrecision(4))} at 100%, and has ${gpusPerReplica} GPU${gpusPerReplica === 1 ? '' : 's'}.`,
    `It serves ${formatDuration(leadMs)} after it is ordered, and is billed while it boots. Scaling down cancels booting replicas first.`,
    `Demand above the ready capacity is dropped, not queued${closedLoop ? ', except on the simulated servers' : ', and latency is not modelled'}.`,
    'Machines are never out of stock, and whole nodes are not counted: a replica that goes stops costing at once.',
    ...(closedLoop?.assumptions ?? [
      `Your HPA is taken to aim at ${percent(hpa.averageValue / capacityPerReplica)} of a replica's capacity, with a minimum of ${hpa.minReplicas ?? 1}. It sees the true demand with no delay, which flatters it.`,
    ]),
    ...(recorded
      ? ['What you run today is the recorded replica count, with each increase taking the same time to boot.']
      : []),
    ...(stages ? [`Only prescale's runs have the stages: ${stages.names.join(', ')}.`] : []),
    'No scaler sees the future, except the oracle. In a gap, each holds its count.',
    'The curves are tuned in hindsight, ours too. The verdict claims no more than they show, and only what also holds when every scaler has its settings chosen on the earlier part of the history and is judged on the later.',
    'A month has 730 hours.',
  ];
}
