import type { Resources } from '@prescale/core';
import { GPU_COUNT } from '../../accelerators/cards.js';
import { mostOf, parseQuantities, sumOf } from '../../accelerators/quantity.js';
import type { Claim } from '../../accelerators/room.js';
import type { Container, Metadata, Pod, PodSpec } from './types.js';

/** What the scheduler sets aside for a pod. */
export function requestsOf(spec: PodSpec): Resources {
  let sidecars: Resources = {};
  let whileStarting: Resources = {};
  // Each init container runs beside the sidecars that come before it.
  for (const container of spec.initContainers ?? []) {
    const together = sumOf([sidecars, ownRequests(container)]);
    if (container.restartPolicy === 'Always') sidecars = together;
    whileStarting = mostOf([whileStarting, together]);
  }
  const ofContainers = mostOf([whileStarting, sumOf([sidecars, ...spec.containers.map(ownRequests)])]);
  const { limits, requests } = spec.resources ?? {};
  const ofPod = { ...parseQuantities(limits), ...ofContainers, ...parseQuantities(requests) };
  return sumOf([ofPod, parseQuantities(spec.overhead), spec.claimed ?? {}]);
}

/** A pod as packing sees it. Once it has a node, its selector has had its say. */
export function claimOf({ metadata, spec }: Pod): Claim {
  const cardCount = metadata.labels?.[GPU_COUNT];
  return {
    requests: requestsOf(spec),
    labels: cardCount === undefined ? undefined : { [GPU_COUNT]: cardCount },
    ...(spec.nodeName ? { cards: sharedCardsIn(metadata) } : { nodeSelector: spec.nodeSelector }),
  };
}

export function newestOf<T extends { readonly metadata: Metadata }>(objects: readonly T[]): T | undefined {
  const made = ({ metadata }: T) => metadata.creationTimestamp ?? '';
  return objects.length === 0 ? undefined : objects.reduce((a, b) => (made(b) > made(a) ? b : a));
}

// The API server makes a request of a lone limit in a pod, but not in a template.
function ownRequests({ resources }: Container): Resources {
  return parseQuantities({ ...resources?.limits, ...resources?.requests });
}

/** ACK's scheduler notes its choice as `{ container: { card: memory } }`, and its forerunner as one index. */
function sharedCardsIn({ annotations = {} }: Metadata): number[] | undefined {
  const allocation = annotations['scheduler.framework.gpushare.allocation'];
  const indexes = allocation?.match(/\d+(?="\s*:\s*\d)/g) ?? annotations.ALIYUN_COM_GPU_MEM_IDX?.match(/^\d+$/);
  return indexes ? [...new Set(indexes.map(Number))] : undefined;
}
