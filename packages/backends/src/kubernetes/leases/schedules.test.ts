import { expect, it } from 'vitest';
import { createWorld, type Groups, standalone, TABLE } from './world.fixture.js';

const POOLED: Groups = { 'pool/a': ['workload/0', 'workload/1'], 'pool/b': ['workload/2', 'workload/3'] };
const SWAPPED: Groups = { 'pool/a': ['workload/0', 'workload/2'], 'pool/b': ['workload/1'] };
const FILES = [standalone(7), standalone(7), standalone(3), POOLED, SWAPPED];

it.each(Array.from({ length: 60 }, (_, seed) => seed))('schedule %i has one writer, and recovers', async (seed) => {
  const { server, network, random, copies, clashes, join, advance } = createWorld(seed);
  const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const living = () => copies.filter((copy) => !copy.state.isDead && !copy.hasEnded);
  const add = () => join(pick(FILES), { savingMs: pick([10, 500, 12_000]) });
  let backup;

  const faults = [
    () => living().length < 4 && add(),
    () => living().length < 4 && add(),
    (copy) => copy.kill(),
    (copy) => copy.leave(),
    (copy) => copy.freeze(random() * 30_000),
    (copy) => copy.freeze(random() * 30_000, true),
    // Not on a machine that is also suspended: with both clocks wrong, no process could tell.
    (copy) => copy.isAwake() && !copy.state.standstill && (copy.state.wallOffset += (random() - 0.5) * 100_000),
    (copy) => (copy.state.isCutOff = !copy.state.isCutOff),
    (copy) => (copy.state.groups = pick(FILES)),
    () => (network.isDown = random() < 0.3),
    () => Object.assign(network, { loss: pick([0, 0.02, 0.1]), slowestMs: pick([20, 3000, 30_000]) }),
    () => server.objects.delete(pick([...server.objects.keys()])),
    () => (backup = server.objects.get(TABLE)),
    () => backup && random() < 0.3 && server.objects.delete(TABLE) && server.create(backup),
  ];
  add();
  add();
  await advance(20_000);
  for (let step = 0; step < 40; step++) {
    pick(faults)(pick(living()) ?? add());
    await advance(random() * 10_000);
  }

  Object.assign(network, { isDown: false, loss: 0, slowestMs: 20 });
  add();
  for (const { state } of copies) Object.assign(state, { isCutOff: false, groups: standalone(7) });
  await advance(90_000);
  expect(clashes).toEqual([]);
  const shares = living().map((copy) => copy.writesFor());
  expect(shares.flat().sort()).toEqual(Object.keys(standalone(7)));
  const sizes = shares.map(({ length }) => length);
  expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
});
