import type { Labels, NodeShape, PodShape, Resources } from '@prescale/core';
import { countCards, isOnCards } from './cards.js';
import {
  emptiestCards,
  flawOf,
  pickCards,
  type SharedCards,
  sharedCardsOf,
  shareOf,
  takeShare,
} from './shared-cards.js';

/** What a pod asks of a node. */
export interface Claim extends Pick<PodShape, 'requests' | 'labels' | 'nodeSelector'> {
  /** The indexes of the shared cards that it already runs on, if that is known. */
  readonly cards?: readonly number[];
}

/** What is free on one node. */
export interface Room {
  /** In thousandths, as the scheduler counts, so that ten requests of 0.1 fill a core exactly. */
  readonly free: Resources;
  readonly cards: SharedCards;
  readonly labels: Labels;
}

/** A node's `capacity` includes the devices that its plugin has taken out of `allocatable`. */
export interface Hardware extends NodeShape {
  readonly capacity?: Resources;
}

// Every node has these, so a shape that is silent on one sets no limit. 110 is the kubelet's default.
const UNSTATED = { cpu: Infinity, memory: Infinity, 'ephemeral-storage': Infinity, pods: 110 };

const thousandths = (amount: number) => Math.round(amount * 1000);

/** An empty node. `faulty` has an entry for each faulty card: its index, if that is known. */
export function roomOf(node: Hardware, faulty: readonly (number | undefined)[] = []): Room {
  const { allocatable, capacity = allocatable, labels = {} } = node;
  const cards = countCards(capacity, labels);
  const healthy = Math.max(0, cards - faulty.length);
  const free = Object.entries({ ...UNSTATED, ...allocatable }).map(([name, amount]) => {
    // Taken from the capacity, as the device plugin may have taken the same cards from what is allocatable.
    const most = isOnCards(name) ? Math.floor(((capacity[name] ?? amount) * healthy) / cards) : Infinity;
    return [name, thousandths(Math.min(amount, most))] as const;
  });
  const lost = faulty.map((index, order) => index ?? cards - 1 - order);
  return { free: Object.fromEntries(free), cards: sharedCardsOf(capacity, labels, lost), labels };
}

/** Places as many such pods as fit, up to `most`. */
export function fill(room: Room, claim: Claim, most: number): { room: Room; placed: number } {
  if (rejectedLabel(room, claim)) return { room, placed: 0 };
  let placed = Math.min(most, timesFree(room, 'pods', 1));
  for (const name in claim.requests) placed = Math.min(placed, timesFree(room, name, claim.requests[name]!));

  let { cards } = room;
  const share = shareOf(claim.requests, claim.labels);
  for (let count = 0; share && count < placed; count++) {
    const picked = pickCards(cards, share, claim.cards);
    if (picked) cards = takeShare(cards, share, picked);
    else placed = count;
  }
  return { placed, room: placed > 0 ? take(room, claim, placed, cards) : room };
}

/** The room beside a pod that runs there, whether or not it seems to fit. */
export function occupy(room: Room, claim: Claim): Room {
  const share = shareOf(claim.requests, claim.labels);
  if (!share) return take(room, claim, 1, room.cards);
  const indexes = claim.cards ?? pickCards(room.cards, share) ?? emptiestCards(room.cards, share.cards);
  return take(room, claim, 1, takeShare(room.cards, share, indexes));
}

/** How many of a replica fit on one empty node. Of a replica of several pods, give one pod at a time. */
export function replicasPerNode(node: NodeShape, replica: PodShape): number {
  return fill(roomOf(node), replica, Infinity).placed;
}

/** Why not even one such pod fits on an empty node, or nothing if one does. */
export function whyMisfit(node: NodeShape, claim: Claim): string | undefined {
  const room = roomOf(node);
  if (fill(room, claim, 1).placed === 1) return undefined;
  const label = rejectedLabel(room, claim);
  if (label) return `it selects ${label.join('=')}, and a node has ${room.labels[label[0]]}`;
  const short = Object.entries({ ...claim.requests, pods: 1 }).find((request) => timesFree(room, ...request) === 0);
  if (short) return `it asks for ${short[1]} of ${short[0]}, and a node offers ${node.allocatable[short[0]] ?? 0}`;
  const share = shareOf(claim.requests, claim.labels)!;
  return (
    flawOf(share) ??
    `it asks for ${share.cards} card(s) with ${share.memory} of memory and ${share.compute}% of compute on each, ` +
      `and a node has ${room.cards.free.length} with ${room.cards.free[0]?.memory ?? 0} of memory`
  );
}

function timesFree({ free }: Room, name: string, request: number): number {
  return request > 0 ? Math.max(0, Math.floor((free[name] ?? 0) / Math.max(1, thousandths(request)))) : Infinity;
}

// A label that the room lacks is no reason: a shape need not list all that its nodes will have.
function rejectedLabel({ labels }: Room, { nodeSelector }: Claim) {
  return nodeSelector && Object.entries(nodeSelector).find(([key, value]) => (labels[key] ?? value) !== value);
}

function take(room: Room, { requests }: Claim, count: number, cards: SharedCards): Room {
  const free: Record<string, number> = { ...room.free, pods: room.free.pods! - thousandths(count) };
  for (const name in requests) free[name] = (free[name] ?? 0) - count * thousandths(requests[name]!);
  return { free, cards, labels: room.labels };
}
