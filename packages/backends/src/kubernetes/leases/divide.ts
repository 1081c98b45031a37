import type { Copy } from './assignment.js';

interface Hand {
  readonly id: string;
  readonly knows: ReadonlySet<string>;
  readonly groups: Set<string>;
}

/**
 * The groups that each copy should run. A group stays where it is unless that copy has two more than another which
 * knows it. Every copy works this out from the same assignment, and so comes to the same answer.
 */
export function divide(copies: ReadonlyMap<string, Pick<Copy, 'knows' | 'holds'>>): Map<string, Set<string>> {
  const hands = [...copies.keys()].sort().map((id): Hand => {
    const knows = new Set(copies.get(id)!.knows);
    return { id, knows, groups: new Set(copies.get(id)!.holds.filter((key) => knows.has(key))) };
  });
  const smallestFirst = (): Hand[] => hands.toSorted((a, b) => a.groups.size - b.groups.size);

  for (const group of new Set(hands.flatMap(({ knows }) => [...knows]))) {
    if (hands.some(({ groups }) => groups.has(group))) continue;
    const taker = smallestFirst().find(({ knows }) => knows.has(group))!;
    taker.groups.add(group);
  }
  while (moveOne(smallestFirst()));
  return new Map(hands.map(({ id, groups }) => [id, groups]));
}

function moveOne(smallestFirst: readonly Hand[]): boolean {
  for (const giver of smallestFirst.toReversed()) {
    for (const taker of smallestFirst.filter(({ groups }) => groups.size + 2 <= giver.groups.size)) {
      for (const group of giver.groups) {
        if (!taker.knows.has(group)) continue;
        giver.groups.delete(group);
        taker.groups.add(group);
        return true;
      }
    }
  }
  return false;
}
