import { type Policy, systemClock } from '@prescale/core';
import type { Simulation } from '@prescale/core/simulate';
import { attemptsOf, OURS, sizingsFor } from './ours.js';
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

  const ours = (['floor', 'prescale'] as const).map((id) => ({ id, ...OURS[id], trials: [] as Trial[] }));
  for (const sizing of sizings) {
    const attempts = await attemptsOf(sizing, simulation, createPolicy(), terms);
    for (const { id, trials } of ours) trials.push(trialOf(attempts[id]));
    await advance();
  }
  const contenders: Contender[] = ours;
  for (const peer of PEERS) {
    contenders.push({
      id: peer.id,
      name: peer.name,
      note: peer.note,
      trials: Array.from(peer.attempts(terms), trialOf),
    });
    await advance();
  }
  return contenders;
}
