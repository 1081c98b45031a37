import { type FleetScore, simulateCounts } from '@prescale/core/simulate';
import { hpaAgainstRecord } from '../live/todays-hpa.js';
import { percent } from '../text/format.js';
import { MOST_MISSING } from './period.js';
import type { Candidate, PlayHpa, Simulated } from './simulated.js';

interface Today {
  readonly today: Candidate;
  readonly scores: { readonly hpa: FleetScore; readonly recorded?: FleetScore };
  /** What was assumed of it, a sentence each. */
  readonly doubts: readonly string[];
  /** Whether something other than the HPA set the recorded counts. */
  readonly isOverruled: boolean;
}

/** What runs today: the recorded replicas if enough of them are known from the step `from` on, or else the HPA. */
export function playToday(simulated: Simulated, from: number, playHpa: PlayHpa): Today {
  const { simulation, hpa, closedLoop, capacityEstimate, recorded: counts = [] } = simulated;
  const { setup } = simulation;
  const asItIs = playHpa(hpa.spec);
  const known =
    Array.from(counts)
      .slice(from)
      .filter((count) => count >= 0).length /
    (asItIs.desired.length - from);
  // A count that was not recorded stays as it was.
  let last = Array.from(counts).find((count) => count >= 0) ?? 0;
  const whole = Int32Array.from(counts, (count) => (last = count >= 0 ? Math.round(count) : last));
  const recorded = known >= 1 - MOST_MISSING ? simulateCounts(setup, whole) : undefined;
  const today: Candidate = recorded
    ? { id: 'recorded', name: 'What you ran', run: recorded }
    : { id: 'hpa', name: 'Your HPA', run: asItIs };

  const misfit = hpaAgainstRecord(asItIs.score.replicas, today.run.score.replicas);
  const target = `${percent(hpa.spec.averageValue / setup.capacityPerReplica)} of a replica's capacity`;
  const assumed = `Your HPA's target was not read, so it is assumed to be ${target}${recorded ? '' : ", and today's figures rest on that"}. Give --hpa or --hpa-target-utilization if it is not.`;
  const unknown = `The replicas were recorded for only ${percent(known)} of the period, so a simulated HPA stands for today.`;
  const doubts = [
    ...(closedLoop?.notes ?? [...(hpa.isAssumed ? [assumed] : []), ...misfit]),
    ...(simulated.recorded && !recorded ? [unknown] : []),
    ...(capacityEstimate?.value === setup.capacityPerReplica ? [capacityEstimate.note] : []),
  ];
  return { today, scores: { hpa: asItIs.score, recorded: recorded?.score }, doubts, isOverruled: misfit.length > 0 };
}
