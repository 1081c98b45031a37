import type { Labels, Resources } from '@prescale/core';
import { ACK_MODE, countCards, countIn, GPU_COMPUTE, GPU_COUNT, GPU_MEMORY } from './cards.js';

/** What is free on one card, or what a pod takes of one. */
interface Slice {
  readonly memory: number;
  readonly compute: number;
}

/** The cards of a node that ACK shares. Free memory on two cards does not add up, so each is kept apart. */
export interface SharedCards {
  readonly free: readonly (Slice & { readonly pods: number })[];
  readonly placement: 'binpack' | 'spread';
  /** Whether the pods here ask for compute. Those that do and those that do not cannot share a node. */
  readonly isByCompute?: boolean;
}

/** What a pod takes of each of `cards` cards. */
export interface Share extends Slice {
  readonly cards: number;
}

const MOST_PODS_ON_A_CGPU_CARD = 20;
const COMPUTE_STEP = 5;

/** A node's cards while they are empty. Those whose indexes are in `lost` have nothing to give. */
export function sharedCardsOf(capacity: Resources, labels: Labels, lost: readonly number[]): SharedCards {
  const count = capacity[GPU_MEMORY] ? countCards(capacity, labels) : 0;
  const card = {
    memory: Math.floor((capacity[GPU_MEMORY] ?? 0) / count),
    compute: Math.floor((capacity[GPU_COMPUTE] ?? 0) / count),
    pods: ['cgpu', 'core_mem'].includes(labels[ACK_MODE] ?? '') ? MOST_PODS_ON_A_CGPU_CARD : Infinity,
  };
  return {
    free: Array.from({ length: count }, (_, index) => (lost.includes(index) ? { ...card, pods: 0 } : card)),
    placement: labels['ack.node.gpu.placement'] === 'spread' ? 'spread' : 'binpack',
  };
}

/** Nothing for a pod that does not share cards. */
export function shareOf(requests: Resources, labels: Labels = {}): Share | undefined {
  const { [GPU_MEMORY]: memory = 0, [GPU_COMPUTE]: compute = 0 } = requests;
  const cards = countIn(labels[GPU_COUNT]) ?? 1;
  return memory > 0 || compute > 0 ? { cards, memory: memory / cards, compute: compute / cards } : undefined;
}

/** Why ACK would refuse this share on any node. */
export function flawOf({ cards, memory, compute }: Share): string | undefined {
  if (!Number.isInteger(memory)) return `its ${GPU_MEMORY} does not divide evenly over ${cards} card(s)`;
  if (compute % COMPUTE_STEP !== 0) return `its ${GPU_COMPUTE} is not a multiple of ${COMPUTE_STEP} on each card`;
  return undefined;
}

/** The indexes of the cards that the scheduler would pick, out of `among` if that is given, or nothing if too few fit. */
export function pickCards(cards: SharedCards, share: Share, among?: readonly number[]): number[] | undefined {
  if (flawOf(share) || cards.isByCompute === (share.compute === 0)) return undefined;
  const direction = cards.placement === 'binpack' ? 1 : -1;
  const fitting = cards.free
    .map((card, index) => ({ card, index }))
    .filter(({ card }) => card.pods > 0 && card.memory >= share.memory && card.compute >= share.compute)
    .filter(({ index }) => among?.includes(index) ?? true)
    .sort((a, b) => direction * (a.card.memory - b.card.memory || a.card.compute - b.card.compute));
  return fitting.length < share.cards ? undefined : fitting.slice(0, share.cards).map(({ index }) => index);
}

/** The cards once the share is taken from those at `indexes`, whether it fits or not. */
export function takeShare(cards: SharedCards, share: Share, indexes: readonly number[]): SharedCards {
  const free = cards.free.map((card, index) =>
    indexes.includes(index)
      ? { memory: card.memory - share.memory, compute: card.compute - share.compute, pods: card.pods - 1 }
      : card,
  );
  return { free, placement: cards.placement, isByCompute: share.compute > 0 };
}

/** For a pod that runs although it seems not to fit: it is most likely on the cards that seem to have most left. */
export function emptiestCards({ free }: SharedCards, count: number): number[] {
  return [...free.keys()].sort((a, b) => free[b]!.memory - free[a]!.memory).slice(0, count);
}
