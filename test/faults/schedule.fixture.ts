import { createRandom } from '@prescale/core/simulate';

export const FAULTY_TICKS = 70;
/** A collapse is followed within two hours, and a release takes a hold after that. */
export const CALM_TICKS = 130;

const FAULTS = {
  source: [
    'empty',
    'throws',
    'hangs',
    'rate-limited',
    'late',
    'future',
    'partial',
    'NaN',
    'Infinity',
    'negative',
    'text',
    'null',
  ],
  read: ['throws', 'hangs', 'nonsense'],
  write: ['refused', 'rate-limited', 'half-applied', 'answer-lost', 'hangs'],
  store: ['throws', 'hangs', 'damages'],
  predictor: ['throws', 'hangs', 'NaN', 'absurd'],
};
const JUMPS_MINUTES = [-2880, -90, -10, -2, 2, 10, 90, 2880, 60_000];

/** A workload, its demand tick by tick, and what goes wrong when: all from the seed. Ticks are a minute apart. */
export function createSchedule(seed: number) {
  const { uniform } = createRandom(seed);
  const between = (least, most) => least + Math.floor(uniform() * (most - least + 1));
  const oneOf = (items) => items[between(0, items.length - 1)];

  const minReplicas = between(0, 4);
  const scaleUpPerMinute = oneOf([0.5, 1, 3, 20]);
  const options = {
    ...{ minReplicas, maxReplicas: between(minReplicas + 8, 30), scaleUpPerMinute },
    ...{
      burstScaleUpPerMinute: scaleUpPerMinute * oneOf([1, 3]),
      saveEvery: oneOf(['0s', '10m']),
      lead: oneOf(['5m', 'auto']),
    },
  };

  // In replicas. It may pass the maximum or stop altogether, and stays level once the faults are over.
  let level = between(0, 30);
  const ticks = Array.from({ length: FAULTY_TICKS + CALM_TICKS }, (_, i) => {
    if (i <= FAULTY_TICKS && uniform() < 0.08) level = oneOf([0, between(1, 12), between(1, 45)]);
    return { need: level };
  });
  const anyTick = () => between(0, FAULTY_TICKS - 1);
  for (let spells = between(2, 10); spells > 0; spells--) {
    const part = oneOf(['source', ...Object.keys(FAULTS)]);
    const [fault, from] = [oneOf(FAULTS[part]), anyTick()];
    for (const tick of ticks.slice(from, Math.min(from + oneOf([1, 2, 8, 20]), FAULTY_TICKS))) tick[part] = fault;
  }
  for (let jumps = between(0, 3); jumps > 0; jumps--) ticks[anyTick()].jumpMinutes = oneOf(JUMPS_MINUTES);
  for (let restarts = between(0, 3); restarts > 0; restarts--) ticks[anyTick()].restarts = true;
  return { options, replicas: between(minReplicas, options.maxReplicas), ticks };
}
