import type { Context, Notice } from './context.js';

/** Amounts by resource name: `cpu` in cores, `memory` in bytes, and any other resource in its own unit. */
export type Resources = Readonly<Record<string, number>>;

/** The labels of a node or a replica, by key. */
export type Labels = Readonly<Record<string, string>>;

/** What one pod asks of a node, and how the running pods of its kind are recognised. */
export type PodShape = {
  /** What it needs of each resource. */
  readonly requests: Resources;
  /** Those of `requests` that it gets by claiming devices: `some`, as many as it requests, or `all` that its node has. */
  readonly claims?: Readonly<Record<string, 'some' | 'all'>>;
  /** Some schedulers read from these how a request is spread over a node's cards. */
  readonly labels?: Labels;
  /** The labels that its node must have. */
  readonly nodeSelector?: Labels;
  /** Where the running pods are. */
  readonly namespace?: string;
  /** A label selector that matches the running pods. */
  readonly selector?: string;
};

/** What one replica asks for: that of its only pod, or of the leader of its pods. */
export type ReplicaShape = PodShape & {
  /** The further pods of each replica, which may run on other nodes: `count` of each kind. */
  readonly workers?: readonly (PodShape & { readonly count: number })[];
};

/** What one new node offers to replicas. */
export type NodeShape = {
  /** How much it has of each resource. */
  readonly allocatable: Resources;
  /** The labels that it comes with. */
  readonly labels?: Labels;
};

/** What a pool knows when it asks for a survey. */
export interface NodeSurveyRequest {
  /** The pool's workloads, by name. */
  readonly shapes: Readonly<Record<string, ReplicaShape>>;
  /** The backend's `nodeLabels`, if it has them. */
  readonly nodeLabels?: Labels;
  /** The backend's `nodeResources`, if it has them. */
  readonly nodeResources?: Resources;
  /** The `node` of the last survey that had one, for while the pool is empty. It survives a restart. */
  readonly lastNode?: NodeShape;
}

/** A pool's nodes at one moment, with what runs on them. */
export interface NodeSurvey {
  /**
   * How many nodes the pool needs in all in order to run this many replicas of each workload, beside the pods of
   * others. A faulty node that is still there counts as one of them. Pure, as it is called for each time ahead.
   */
  nodesFor(replicas: Readonly<Record<string, number>>): number;
  /** The shape of a new node, once it is known. */
  readonly node?: NodeShape;
  /** The names of faulty nodes that have become idle, for the pool to remove. */
  readonly retired?: readonly string[];
}

/** Turns replicas into nodes. */
export interface Packer {
  /** Reads the nodes and what runs on them. Never writes. */
  survey(request: NodeSurveyRequest, context: Context): Promise<NodeSurvey>;
  /** Finds out, changing nothing, what its calls would run into, as `Backend.check` does. */
  check?(context: Context): Promise<readonly Notice[]>;
}
