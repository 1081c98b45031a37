import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fakeSource } from '../../rig.fixture.js';
import { control, workload } from '../controller.fixture.js';
import { shareBudget } from '../index.js';

const alone = (wanted, more) => ({ priority: 0, gpusPerReplica: 1, least: 0, held: 0, wanted, ...more });
const paired = (wanted, more) => alone(wanted, { demand: 'llama', ...more });
const gpusOf = (claims, replicas) => claims.reduce((sum, claim, i) => sum + claim.gpusPerReplica * replicas[i], 0);
const holding = (claims, replicas) => claims.map((claim, i) => ({ ...claim, held: replicas[i] }));

describe('shareBudget, for claims on one demand', () => {
  // prettier-ignore
  it.each([
    ['cuts them in proportion', 16, [paired(6), paired(18)], [4, 12]],
    ['does so whatever they hold', 16, [paired(6, { held: 5 }), paired(18, { held: 11 })], [4, 12]],
    ['leaves others what they would have had', 24, [paired(6), paired(18), alone(30)], [4, 11, 9]],
    ['counts replicas of unlike sizes', 24, [paired(6, { gpusPerReplica: 3 }), paired(18)], [4, 12]],
    ['makes room for a large replica', 30, [paired(2, { gpusPerReplica: 8 }), paired(16)], [2, 14]],
    ['starves no small half', 10, [paired(1), paired(40)], [1, 9]],
    ['keeps a minimum', 16, [paired(6, { least: 5 }), paired(18)], [5, 11]],
    ['leaves a GPU that a move would gain little by', 16, [paired(7, { held: 4 }), paired(18, { held: 12 })], [4, 12]],
    ['moves one that serves much more elsewhere', 19, [paired(2, { held: 1 }), paired(18, { held: 18 })], [2, 17]],
    ['leaves an odd GPU with the outsider that has it', 16, [paired(20, { held: 3 }), paired(40, { held: 7 }), alone(30, { held: 6 })], [3, 7, 6]],
    ['keeps priorities apart', 16, [paired(6, { priority: 1 }), paired(18)], [6, 10]],
    ['keeps demands apart', 16, [paired(6, { demand: 'other' }), paired(18)], [6, 10]],
  ])('%s', (_, gpus, claims, replicas) => expect(shareBudget(gpus, claims).replicas).toEqual(replicas));

  const claimsOf = (gpusPerReplica) =>
    fc.array(
      fc.record({
        priority: fc.nat(1),
        demand: fc.constantFrom(undefined, 'a', 'a', 'b'),
        gpusPerReplica,
        least: fc.nat(2),
        wanted: fc.nat(40),
        held: fc.nat(40),
      }),
      { minLength: 2, maxLength: 6 },
    );
  const anyClaims = claimsOf(fc.constantFrom(0.1, 0.5, 1, 2, 8));
  const always = (claims, holds) => fc.assert(fc.property(fc.nat(120), claims, holds), { seed: 14, numRuns: 1000 });

  it('never passes the budget, keeps minimums, and leaves nothing that a claim could use', () => {
    always(anyClaims, (gpus, claims) => {
      const { replicas, spare } = shareBudget(gpus, claims);
      expect(gpusOf(claims, replicas) + spare).toBeCloseTo(gpus, 6);
      expect(spare).toBeGreaterThanOrEqual(0);
      const minimumsFit = claims.reduce((sum, { least, gpusPerReplica }) => sum + least * gpusPerReplica, 0) <= gpus;
      for (const [i, { least, wanted, held, gpusPerReplica }] of claims.entries()) {
        expect(replicas[i]).toBeLessThanOrEqual(Math.max(least, wanted, held));
        if (minimumsFit) expect(replicas[i]).toBeGreaterThanOrEqual(least);
        if (replicas[i] < wanted) expect(gpusPerReplica).toBeGreaterThan(spare);
      }
    });
  });

  it('changes nothing for the others, when replicas are alike', () => {
    always(claimsOf(fc.constant(1)), (gpus, given) => {
      const claims = given.map((claim) => ({ ...claim, held: 0 }));
      const ofOthers = (some) => shareBudget(gpus, some).replicas.filter((_, i) => claims[i].demand === undefined);
      expect(ofOthers(claims)).toEqual(ofOthers(claims.map((claim) => ({ ...claim, demand: undefined }))));
    });
  });

  it('comes to rest, and then moves no GPU', () => {
    always(anyClaims, (gpus, claims) => {
      const next = (replicas) => shareBudget(gpus, holding(claims, replicas)).replicas;
      const settled = next(next(shareBudget(gpus, claims).replicas));
      expect(next(settled)).toEqual(settled);
    });
  });
});

describe('a budget with prefill and decode', () => {
  const budgets = [{ name: 'team', gpus: 16 }];
  const split = (first, second, [prefill, decode] = [1, 1]) => [
    workload('prefill', 0, { budget: 'team', demand: first, capacityPerReplica: 3, replicas: prefill }),
    workload('decode', 0, { budget: 'team', demand: second, replicas: decode }),
  ];
  const named = (id) => Object.assign(fakeSource(18), { id });
  const shared = fakeSource(18);

  it.each([
    ['one source', [shared, shared], [4, 12]],
    ['sources of one id', [named('llama'), named('llama')], [4, 12]],
    ['sources of two ids', [named('llama'), named('qwen')], [6, 10]],
    ['two sources with no id', [fakeSource(18), fakeSource(18)], [6, 10]],
  ])('divides them on %s', async (_, sources, counts) => {
    expect(await control(split(...sources), { budgets }).rounds(3)).toEqual(Array(3).fill(counts));
  });

  it('moves GPUs between them within the budget, and then holds while the demand wavers', async () => {
    const demand = fakeSource(18);
    const { rounds } = control(split(demand, demand, [6, 10]), { budgets });
    const moving = await rounds(4);
    expect(Math.max(...moving.map(([prefill, decode]) => prefill + decode))).toBe(16);
    expect(moving.at(-1)).toEqual([4, 12]);
    for (const value of [19, 17, 20, 18, 19, 17]) {
      demand.value = value;
      expect(await rounds(2)).toEqual(Array(2).fill([4, 12]));
    }
  });
});
