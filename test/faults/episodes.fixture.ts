import * as intact from '@prescale/core';
import { createRandom } from '@prescale/core/simulate';
import { DAY, during, HOUR, LEAD, lostMinutes, playWave } from './wave.fixture.js';

const FAULTY_MINUTES = 4 * HOUR;
/** A fault of this length cannot be told from a change of unit. */
const LASTING = 2 * HOUR;
const WORKLOADS = [
  { from: 4 * HOUR, days: 3 },
  { from: 10 * HOUR, days: 3 },
  { from: 15 * HOUR, days: 8 },
].map((one) => ({ ...one, to: one.from + DAY + 8 * HOUR }));

/** Spells of wrong samples, clocks and stores in a daily wave, and the minute from which they must be over: all from the seed. */
export function createEpisodes(seed: number) {
  const { uniform } = createRandom(seed);
  const oneOf = (items) => items[Math.floor(uniform() * items.length)];
  const workload = oneOf(WORKLOADS);
  const makers = {
    wild: () => ({ factor: 2.5 * 10 ** (oneOf([1, 4, 12]) * uniform()) }),
    zero: () => ({ factor: 0 }),
    partial: () => ({ factor: uniform(), partial: 'injected' }),
    late: () => ({ late: oneOf([1, 2, 10]) }),
    clock: () => ({ clock: oneOf([-30 * DAY, -DAY, -10, 90, DAY, 30 * DAY, 3650 * DAY]) }),
    store: () => ({ unreachable: true }),
    unit: () => ({ factor: oneOf([1 / 1000, 1 / 60, 60, 1000]) }),
  };
  const kinds = new Set(Array.from({ length: oneOf([1, 1, 2, 3]) }, () => oneOf(Object.keys(makers))));
  const spells = [...kinds].map((kind) => {
    const at = workload.from + 20 + Math.floor(uniform() * FAULTY_MINUTES);
    const length = kind === 'unit' ? 99 * DAY : oneOf([1, 2, 5, 30, 60, 170]);
    return { kind, from: kind === 'unit' ? at - length : at, length, fault: makers[kind]() };
  });
  const restarts = spells.filter(({ kind }) => kind === 'store' || uniform() < 0.2).map(({ from }) => from);

  function faultAt(minute) {
    const faults = spells.map(({ from, length, fault }) => during(from, length, fault)(minute));
    const factor = faults.reduce((product, { factor = 1 }) => product * factor, 1);
    return Object.assign({}, ...faults, { factor, restarts: restarts.includes(minute) });
  }
  const overAt = Math.max(
    ...spells.map(({ from, length }) => from + length + (length >= LASTING ? 3 * HOUR : 3 * LEAD)),
  );
  return { workload, spells, faultAt, overAt };
}

const cleanRuns = new Map();

/** Plays one seed's episodes through `core`'s live loop, and gives a line for each rule that was broken. */
export async function playEpisodes(core, seed: number, goal?: string) {
  const { workload, spells, faultAt, overAt } = createEpisodes(seed);
  const key = `${workload.from} ${goal}`;
  if (!cleanRuns.has(key)) cleanRuns.set(key, await playWave(intact, { ...workload, goal }));
  const [clean, played] = [cleanRuns.get(key), await playWave(core, { ...workload, goal, faultAt })];

  const broken = [];
  // The first hours on their own, which a whole day would dilute.
  for (const end of [overAt + 3 * HOUR, workload.to]) {
    const ratio = played.cost(overAt, end) / clean.cost(overAt, end);
    if (Math.abs(ratio - 1) > 0.1)
      broken.push(`cost of ${ratio.toFixed(2)} times the clean run's, up to minute ${end}`);
  }
  // What a wrong clock stores is under the wrong minutes, so the snapshots to keep are those from before it.
  const wrongFrom = spells.find(({ kind }) => kind === 'clock')?.from ?? Infinity;
  for (const minute of new Set(spells.map(({ from }) => Math.min(Math.max(from, workload.from + 1), wrongFrom)))) {
    const lost = lostMinutes(intact, played.at(minute).stored, played.files.get('llama'));
    if (lost > 0) broken.push(`lost ${lost} stored minutes`);
  }
  return broken.map((line) => `seed ${seed}: ${line}, after ${JSON.stringify(spells)}`);
}
