import { type Policy, systemClock } from '@prescale/core';
import { hpaCounts } from '@prescale/core/internal';
import { replaySizing, type Simulation } from '@prescale/core/simulate';
import { OURS, sizingsFor } from './ours.js';
import { PEERS } from './peers/index.js';
import type { Attempt, Scaler, Terms, Trial } from './scaler.js';
import { createScorer } from './scorer.js';

/** A scaler, with every setting of it that was tried. */
export interface Contender extends Pick<Scaler, 'id' | 'name' | 'note'> {
  readonly trials: readonly Trial[];
}

/**
 * Tries our settings and every peer's, on the same terms. Ours come first, each with a policy from `createPolicy`.
 * `onProgress` gets a share from 0 to 1.
 */
export async function compare(
  simulation: Simulation,
  createPolicy: () => Policy,
  terms: Terms,
  onProgress: (share: number) => void,
): Promise<Contender[]> {
  const [sizings, score] = [sizingsFor(simulation), createScorer(terms.setup, terms.period)];
  const trialOf = ({ settings, desired }: Attempt): Trial => ({ ...score(desired), settings });
  let done = 0;
  const advance = (): Promise<void> => {
    onProgress(++done / (sizings.length + PEERS.length));
    return systemClock.pause();
  };

  const [floor, prescale]: [Trial[], Trial[]] = [[], []];
  const { setup, hpa } = terms;
  for (const settings of sizings) {
    // One replay serves twice: alone, and as the floor of the HPA.
    const alone = await replaySizing(simulation, { ...createPolicy(), goal: undefined, ...settings });
    const raised = hpaCounts(setup.trace, { ...hpa, averageValue: setup.capacityPerReplica }, alone);
    floor.push(trialOf({ settings: { ...settings, hpaTargetUtilization: 1 }, desired: raised }));
    prescale.push(trialOf({ settings, desired: alone }));
    await advance();
  }
  const contenders: Contender[] = [
    { id: 'floor', ...OURS.floor, trials: floor },
    { id: 'prescale', ...OURS.prescale, trials: prescale },
  ];
  for (const { attempts, ...about } of PEERS) {
    contenders.push({ ...about, trials: Array.from(attempts(terms), trialOf) });
    await advance();
  }
  return contenders;
}
