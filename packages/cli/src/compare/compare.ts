import { type Policy, systemClock } from '@prescale/core';
import type { Simulation } from '@prescale/core/simulate';
import { attemptsOf, minimumsFor, OURS, sizingsFor, waysToRun } from './ours.js';
import { PEERS } from './peers/index.js';
import type { Scaler, Terms, Trial } from './scaler.js';
import type { Scorer } from './scorer.js';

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
  score: Scorer,
  onProgress: (share: number) => void,
): Promise<Contender[]> {
  const sizings = sizingsFor(simulation);
  const minimums = minimumsFor(terms);
  let done = 0;
  const advance = (): Promise<void> => {
    onProgress(++done / (sizings.length + PEERS.length));
    return systemClock.pause();
  };

  const ours = { floor: [] as Trial[], prescale: [] as Trial[] };
  const { goal } = createPolicy();
  const withGoal = goal ? waysToRun(simulation.prescale.desired, { goal, minReplicas: terms.minReplicas }, terms) : [];
  for (const { id, settings, desired } of withGoal) ours[id].push({ settings, ...score(desired) });
  for (const sizing of sizings) {
    for (const { id, settings, desired } of await attemptsOf(sizing, simulation, createPolicy(), terms, minimums))
      ours[id].push({ settings, ...score(desired) });
    await advance();
  }
  const contenders: Contender[] = (['floor', 'prescale'] as const).map((id) => ({ id, ...OURS[id], trials: ours[id] }));
  for (const peer of PEERS) {
    const trials = Array.from(peer.attempts(terms), ({ settings, desired }) => ({ settings, ...score(desired) }));
    contenders.push({ id: peer.id, name: peer.name, note: peer.note, trials });
    await advance();
  }
  return contenders;
}
