import { doubtsIn, mostPlausible, simulateOracle } from '@prescale/core/internal';
import { simulateCounts, type Simulation } from '@prescale/core/simulate';
import type { Warn } from '../text/feedback.js';
import { plural } from '../text/format.js';

/** Scores a run without the absurd samples that were never confirmed, as one of them would outweigh all real demand. */
export function withoutGlitches(simulation: Simulation, warn: Warn): Simulation {
  const { setup, prescale, hpa, oracle } = simulation;
  const doubtAt = doubtsIn(simulation.forecasts);
  const values = Float64Array.from(setup.trace.values);
  let [glitches, isConfirmed] = [0, false];
  for (let step = values.length - 1; step >= 0; step--) {
    const kind = doubtAt(step)?.kind;
    if (kind !== 'wild') isConfirmed = kind === 'surge';
    else if (!isConfirmed && values[step]! > mostPlausible(setup.capacityPerReplica, prescale.desired[step]!)) {
      values[step] = NaN;
      glitches++;
    }
  }
  if (glitches === 0) return simulation;
  warn(`${plural(glitches, 'wild sample')} would need over 500 replicas for a moment, and no scaler is scored on that`);
  const clean = { ...setup, trace: { ...setup.trace, values } };
  return {
    ...simulation,
    setup: clean,
    prescale: { ...prescale, ...simulateCounts(clean, prescale.desired) },
    hpa: simulateCounts(clean, hpa.desired),
    oracle: simulateOracle(clean, {
      minReplicas: oracle.desired.reduce((a, b) => Math.min(a, b)),
      maxReplicas: oracle.desired.reduce((a, b) => Math.max(a, b)),
    }),
  };
}
