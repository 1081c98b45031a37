import { PaperFleet } from '@prescale/core/internal';
import type { NodeTerms } from './terms.js';

/** The nodes that hold this many replicas of each workload. */
export type NodesFor = (replicas: ArrayLike<number>) => number;

/** Fractions of a GPU do not add up exactly. */
const SLACK = 1e-9;

/** A replica that is larger than a node is taken for the fewest equal pods that each fit one. */
export const podsOf = (gpus: number, gpusPerNode: number): number => Math.max(1, Math.ceil(gpus / gpusPerNode - SLACK));

/** Packs the largest pods first, each onto the first node with room. `gpus` are those of each workload's replica. */
export function createPacker(gpus: readonly number[], gpusPerNode: number): NodesFor {
  const pods = gpus.map((all) => podsOf(all, gpusPerNode));
  const sizes = gpus.map((all, i) => all / pods[i]!);
  const order = [...sizes.keys()].sort((a, b) => sizes[b]! - sizes[a]!);
  const free: number[] = [];
  return (replicas) => {
    let nodes = 0;
    for (const i of order) {
      for (let [node, left] = [0, replicas[i]! * pods[i]!]; left > 0; node++) {
        if (node === nodes) free[nodes++] = gpusPerNode;
        const taken = Math.min(left, Math.floor(free[node]! / sizes[i]! + SLACK));
        free[node]! -= taken * sizes[i]!;
        left -= taken;
      }
    }
    return nodes;
  };
}

/** A pool's nodes and the pods on them, a step at a time. */
export class Nodes {
  readonly fleet: PaperFleet;
  /** The pods of each workload that have a node. */
  readonly placed: number[];
  private turn = 0;

  /** The first `pods` are there from the start, as far as the pool can hold them. */
  constructor(
    private readonly terms: NodeTerms,
    private readonly nodesFor: NodesFor,
    pods: readonly number[],
  ) {
    this.fleet = new PaperFleet(terms.leadMs, this.bounded(nodesFor(pods)));
    this.placed = pods.map(() => 0);
    this.order(-Infinity, pods, this.fleet.requested);
  }

  /** Takes the counts that were chosen at `now`. `needed` is the nodes that would hold all of those pods. */
  order(now: number, pods: readonly number[], nodes: number, needed = this.nodesFor(pods)): void {
    const { fleet, placed, nodesFor } = this;
    for (let i = 0; i < pods.length; i++) placed[i] = Math.min(placed[i]!, pods[i]!);
    // A node that the running pods need is never removed.
    const kept = nodes >= needed ? 0 : Math.min(fleet.requested, nodesFor(placed));
    fleet.scaleTo(Math.max(this.bounded(nodes), kept), now);
    const ready = fleet.readyAt(now);
    if (needed <= ready) return pods.forEach((count, i) => (placed[i] = count));

    // Pods that wait take the free GPUs in turn.
    for (let passed = 0; passed < pods.length;) {
      const i = this.turn++ % pods.length;
      placed[i]!++;
      const fits = placed[i]! <= pods[i]! && nodesFor(placed) <= ready;
      if (!fits) placed[i]!--;
      passed = fits ? 0 : passed + 1;
    }
  }

  private bounded(nodes: number): number {
    return Math.min(this.terms.maxNodes, Math.max(this.terms.minNodes, nodes));
  }
}
