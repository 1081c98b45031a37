import type { Point } from '../../compare/curve.js';
import { createScorer } from '../../compare/scorer.js';
import { costByCount } from '../../findings/tier-costs.js';
import type { Member } from './member.js';
import { createPacker, Nodes, type NodesFor } from './nodes.js';
import type { NodeTerms } from './terms.js';

/** What a run of a pool cost, and how it served each member. */
export interface PoolScore {
  /** The mean GPUs of the nodes that were billed. */
  readonly gpus: number;
  /** Where they are in tiers: what a mean hour of them costs. */
  readonly hourlyCost?: number;
  readonly members: readonly Point[];
}

/** A run in progress. */
export interface PoolRun {
  readonly nodes: Nodes;
  /** Takes the counts that were chosen at a step, as `Nodes.order` does. */
  order(step: number, pods: readonly number[], nodes: number, needed?: number): void;
  score(): PoolScore;
}

/** A pool and the demand on it, which every run of it shares. */
export interface World {
  readonly members: readonly Member[];
  readonly terms: NodeTerms;
  readonly nodesFor: NodesFor;
  readonly start: number;
  readonly stepMs: number;
  readonly steps: number;
  readonly scoredFrom: number;
  /** Begins a run with these pods. One runs at a time. */
  begin(pods: readonly number[]): PoolRun;
}

/** The members must be on one grid. */
export function createWorld(members: readonly Member[], terms: NodeTerms): World {
  const { trace, warmupMs } = members[0]!.setup;
  const { start, stepMs } = trace;
  const [steps, scoredFrom] = [trace.values.length, Math.round(warmupMs / stepMs)];
  const nodesFor = createPacker(
    members.map(({ gpus }) => gpus),
    terms.gpus,
  );
  // A pod's own lead starts once it has a node, so it is scored as if it were ordered then.
  const scorers = members.map(({ setup }) => createScorer(setup, { from: scoredFrom, to: steps }));
  const placed = members.map(() => new Int32Array(steps));
  const costAt = terms.tiers && costByCount(terms.tiers);

  function begin(first: readonly number[]): PoolRun {
    const nodes = new Nodes(terms, nodesFor, first);
    let [billed, cost] = [0, 0];
    return {
      nodes,
      order(step, pods, count, needed) {
        if (step >= scoredFrom) billed += nodes.fleet.requested;
        if (step >= scoredFrom && costAt) cost += costAt(nodes.fleet.requested);
        nodes.order(start + step * stepMs, pods, count, needed);
        for (let i = 0; i < placed.length; i++) placed[i]![step] = nodes.placed[i]!;
      },
      score: () => ({
        gpus: (billed * terms.gpus) / (steps - scoredFrom),
        hourlyCost: costAt && cost / (steps - scoredFrom),
        members: scorers.map((score, i) => score(placed[i]!)),
      }),
    };
  }
  return { members, terms, nodesFor, start, stepMs, steps, scoredFrom, begin };
}
