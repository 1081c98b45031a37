import { formatDuration, parseDuration, type Tiers } from '@prescale/core';
import type { PoolConfig } from '../../config/schema.js';
import { plural } from '../../text/format.js';

/** A pool's nodes, as every run of it has them. */
export interface NodeTerms {
  readonly gpus: number;
  readonly leadMs: number;
  readonly minNodes: number;
  readonly maxNodes: number;
  readonly tiers?: Tiers;
}

/** A pool's own default. */
const DEFAULT_LEAD = '10m';

type Resources = Readonly<Record<string, string | number>>;

/** The GPUs of a node, if the pool's packer or its backend's `requests` say. */
export function statedGpus({ packer, backend }: PoolConfig): number | undefined {
  const { node } = (packer?.clusterPacker ?? {}) as { node?: { cards?: number; allocatable?: Resources } };
  const { requests } = (backend.placeholders ?? backend.capacityBuffer ?? {}) as { requests?: Resources };
  const [, gpus] = Object.entries({ ...requests, ...node?.allocatable }).find(([key]) => key.endsWith('/gpu')) ?? [];
  return node?.cards ?? (Number(gpus) || undefined);
}

/** The terms, with a note for each that had to be guessed. `largest` is the GPUs of the largest replica. */
export function termsOf(pool: PoolConfig, largest: number): { terms: NodeTerms; notes: string[] } {
  const { lead = DEFAULT_LEAD, minNodes = 0, maxNodes } = pool;
  const [stated, isLearned] = [statedGpus(pool), lead === 'auto'];
  const terms = {
    gpus: stated ?? Math.ceil(largest),
    leadMs: parseDuration(isLearned ? DEFAULT_LEAD : lead),
    minNodes,
    maxNodes,
  };
  const size = `The size of its nodes is not in the file, so each is assumed to have ${plural(terms.gpus, 'GPU')}, and every figure rests on that. If not, set packer.clusterPacker.node.cards.`;
  const time = `Its lead is auto, which a backtest cannot measure, so a node is assumed to take ${formatDuration(terms.leadMs)}.`;
  return { terms, notes: [...(stated === undefined ? [size] : []), ...(isLearned ? [time] : [])] };
}
