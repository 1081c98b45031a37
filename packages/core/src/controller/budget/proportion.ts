import { EPSILON, gpusIn, type Share } from './claim.js';

const HALVINGS = 50;
/** A GPU that changes hands is useless while it boots, so it stays unless a move would serve a tenth more. */
const GOOD_ENOUGH = 0.9;

/** The shares that are on one demand with others, demand by demand. */
export function teamsOf(shares: readonly Share[]): Share[][] {
  const teams = new Map<unknown, Share[]>();
  for (const share of shares) {
    const { demand } = share.claim;
    if (demand !== undefined) teams.set(demand, [...(teams.get(demand) ?? []), share]);
  }
  return [...teams.values()].filter((team) => team.length > 1);
}

/**
 * Adds up to `gpus` to shares that serve one demand, and returns what is left. They serve only as much of it as the
 * one that is furthest from what it wants, so that one is raised first.
 */
export function fillInProportion(team: readonly Share[], gpus: number): number {
  const short = team.filter(({ claim, replicas }) => claim.wanted > replicas);
  const total = gpusIn(short) + gpus;
  const [best, held] = [highestEvenPart(short, total), short.map(asHeld)];
  const exactPart = total / gpusIn(short, ({ claim }) => claim.wanted);
  const isGoodEnough =
    gpusIn(held) <= total + EPSILON &&
    leastPartOf(held) >= GOOD_ENOUGH * leastPartOf(best) &&
    held.every(({ claim, replicas }) => Math.abs(replicas - exactPart * claim.wanted) < 1 - EPSILON);
  for (const [i, { replicas }] of (isGoodEnough ? held : best).entries()) short[i]!.replicas = replicas;

  for (;;) {
    const spare = total - gpusIn(short);
    const [next] = short
      .filter(({ claim, replicas }) => replicas < claim.wanted && claim.gpusPerReplica <= spare + EPSILON)
      .sort((a, b) => partOf(a) - partOf(b) || holds(b) - holds(a));
    if (!next) return Math.max(0, spare);
    next.replicas++;
  }
}

const partOf = ({ claim, replicas }: Share): number => replicas / claim.wanted;

const leastPartOf = (shares: readonly Share[]): number => Math.min(...shares.map(partOf));

const holds = ({ claim, replicas }: Share): number => Number(claim.held > replicas);

const asHeld = ({ claim, replicas }: Share): Share => ({
  claim,
  replicas: Math.max(replicas, Math.min(claim.held, claim.wanted)),
});

/** The shares at the highest part of what they want that all can have within `gpus`. */
function highestEvenPart(shares: readonly Share[], gpus: number): Share[] {
  const at = (part: number): Share[] =>
    shares.map(({ claim, replicas }) => ({ claim, replicas: Math.max(replicas, Math.ceil(part * claim.wanted)) }));
  let [low, high] = [0, 1];
  for (let i = 0; i < HALVINGS; i++) {
    const part = (low + high) / 2;
    if (gpusIn(at(part)) <= gpus + EPSILON) low = part;
    else high = part;
  }
  return at(low);
}
