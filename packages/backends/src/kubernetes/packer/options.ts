import { type Labels, type NodeShape, optionError, type Schema } from '@prescale/core';
import { requireMethods } from '@prescale/core/internal';
import { GPU, GPU_COUNT, GPU_MEMORY, resourcesOfCards, sharesPerCard } from '../../accelerators/cards.js';
import type { CardFaultSource } from '../../accelerators/faults.js';
import { GPU_PROVIDERS, type GpuProvider, type GpuProviderName } from '../../accelerators/providers.js';
import { amountOf, parseQuantities } from '../../accelerators/quantity.js';
import { checkKubernetesOptions, type KubernetesOptions } from '../client/options.js';
import { checkLabelKeys, labelsSchema } from '../objects/label-selector.js';

/** The options of `clusterPacker`. */
export interface ClusterPackerOptions extends Pick<KubernetesOptions, 'kubeConfig'> {
  /** The labels of the pool's nodes. Default: the `nodeLabels` of the pool's backend. */
  nodeSelector?: Labels;
  /** What a new node is like. Default: like the pool's newest ready nodes, or the last that it had. */
  node?: {
    /** As in a node's `status.allocatable`, such as `{ cpu: '7910m', memory: '28Gi' }`. Default: learned. */
    allocatable?: Readonly<Record<string, string | number>>;
    /** The number of physical GPUs. The labels say how they are shared. Default: only those in `allocatable`. */
    cards?: number;
    /** They say how the cards are shared, and pods' node selectors are checked against them. Default: learned. */
    labels?: Labels;
  };
  /** Tells which cards have failed, such as `xidFaults`. Default: none has. */
  faults?: CardFaultSource;
  /** Whose label marks a GPU node: a name in `GPU_PROVIDERS`, or a provider of your own. Default: any in `GPU_PROVIDERS`. */
  provider?: GpuProviderName | GpuProvider;
}

export const packerSchema: Schema = {
  type: 'object',
  description: "Packs replicas onto a pool's nodes, beside what already runs there",
  additionalProperties: false,
  properties: {
    nodeSelector: {
      ...labelsSchema("The labels of the pool's nodes. Default: those that its backend names"),
      minProperties: 1,
    },
    node: {
      type: 'object',
      description: "What a new node is like. Default: like the pool's newest ready nodes",
      additionalProperties: false,
      properties: {
        allocatable: { type: 'object', minProperties: 1, description: "As in a node's status.allocatable" },
        cards: { type: 'integer', minimum: 1, maximum: 1024, description: 'The number of physical GPUs' },
        labels: labelsSchema('Its labels, which say how its cards are shared'),
      },
    },
    provider: {
      type: 'string',
      enum: Object.keys(GPU_PROVIDERS),
      description: 'Whose label marks a GPU node. Default: that of any provider',
    },
  },
};

/** Checks the options, with those that no schema can describe, and gives the provider and node that they name. */
export function readPackerOptions(options: ClusterPackerOptions): { provider?: GpuProvider; node?: NodeShape } {
  const isOwn = typeof options?.provider === 'object';
  checkKubernetesOptions(packerSchema, options, isOwn ? ['faults', 'provider'] : ['faults']);
  const { faults, provider, node, nodeSelector } = options;
  if (faults !== undefined)
    requireMethods(['faults'], faults, 'a source of card faults, such as xidFaults({ url })', ['faultyCards']);
  if (typeof provider === 'object' && provider?.gpuLabel !== null && typeof provider?.gpuLabel !== 'string') {
    throw optionError(['provider', 'gpuLabel'], 'must be a label, or null if the provider has none');
  }
  checkLabelKeys('nodeSelector', nodeSelector);
  return { provider: typeof provider === 'string' ? GPU_PROVIDERS[provider] : provider, node: node && shapeOf(node) };
}

function shapeOf({ allocatable: given, cards, labels }: NonNullable<ClusterPackerOptions['node']>): NodeShape {
  if (!given && !cards) throw optionError(['node'], 'must have allocatable, cards or both');
  const odd = Object.entries(given ?? {}).find(([, quantity]) => !(amountOf(quantity) >= 0))?.[0];
  if (odd !== undefined) {
    throw optionError(['node', 'allocatable', odd], 'must be a quantity of 0 or more, such as 2, 500m or 16Gi');
  }
  const allocatable = { ...(cards && resourcesOfCards(cards, labels)), ...parseQuantities(given) };
  const shares = sharesPerCard(labels);
  if ((allocatable[GPU] ?? 0) % shares !== 0) {
    const problem = `must be a multiple of ${shares}, as each card is offered as that many. Or give node.cards`;
    throw optionError(['node', 'allocatable', GPU], problem);
  }
  if (allocatable[GPU_COUNT] && !allocatable[GPU_MEMORY]) {
    const problem = 'is required for shared cards, or else the label aliyun.accelerator/nvidia_mem with node.cards';
    throw optionError(['node', 'allocatable', GPU_MEMORY], problem);
  }
  if (allocatable[GPU_MEMORY] && cards) return { allocatable: { ...allocatable, [GPU_COUNT]: cards }, labels };
  return { allocatable, labels };
}
