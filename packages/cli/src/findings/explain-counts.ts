import type { Decision, Policy } from '@prescale/core';
import { type HpaSpec, replaySizing, type Simulation } from '@prescale/core/simulate';
import { hpaCounts } from '@prescale/core/internal';
import type { Timeline } from './timeline.js';

const BY_REASON: Readonly<Record<string, string>> = {
  forecast: 'The forecast for one lead ahead needs this many',
  demand: 'Present demand needs this many',
  burst: 'Demand is far above its forecast, and is followed as it is',
  idle: 'There is no work, and none is expected',
  'no-data': 'There is no demand to go by, so the count is held',
};
const BY_LIMIT: Readonly<Record<string, string>> = {
  scaleUpPerMinute: 'More are wanted, and are being added at the limit of scaleUpPerMinute',
  burstScaleUpPerMinute: 'A burst wants more, and they are being added at the limit of burstScaleUpPerMinute',
  releaseQuantile: 'Fewer would be ordered, but these may well be needed soon, so they are kept',
  releaseAfter: 'Fewer are needed, but not yet for as long as releaseAfter',
  'missing-data': 'Demand is missing, so the count is held',
  minReplicas: 'Fewer are needed, but this is the minimum',
  maxReplicas: 'More are wanted, but this is the maximum',
};
const BY_HPA = "The HPA runs more than prescale's floor";

function inWords({ reason, limit }: Decision): string {
  if (limit) return BY_LIMIT[limit] ?? `The limit ${limit} sets the count`;
  return (
    BY_REASON[reason] ??
    (reason.startsWith('event:')
      ? `The event ${reason.slice('event:'.length)} needs this many`
      : `The stage ${reason} asks for this many`)
  );
}

/** Replays one policy in full, alone or as the floor of `hpa`, and notes why each count was chosen. */
export async function explainCounts(
  simulation: Simulation,
  policy: Policy,
  hpa: HpaSpec | undefined,
): Promise<Pick<Timeline, 'wanted' | 'why' | 'reasons'> & { desired: Int32Array }> {
  const { trace } = simulation.setup;
  const [wanted, why] = [new Int32Array(trace.values.length), new Uint16Array(trace.values.length)];
  const indexes = new Map([[BY_HPA, 0]]);
  const alone = await replaySizing(simulation, policy, ({ decision }, step) => {
    const words = inWords(decision!);
    if (!indexes.has(words)) indexes.set(words, indexes.size);
    why[step] = indexes.get(words)!;
    wanted[step] = Math.min(decision!.wanted, 2 ** 31 - 1);
  });
  const desired = hpa ? hpaCounts(trace, hpa, alone) : alone;
  for (let step = 0; step < desired.length; step++) if (desired[step]! > alone[step]!) why[step] = 0;
  return { desired, wanted, why, reasons: [...indexes.keys()] };
}
