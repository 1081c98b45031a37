export { gpuTypeOf, type GpuProvider, type GpuProviderName, GPU_PROVIDERS } from './providers.js';
export { isNodeReady, type NodeLike } from './readiness.js';
export { resourcesOfCards } from './cards.js';
export type { CardFault, CardFaultSource } from './faults.js';
export { parseQuantity } from './quantity.js';
export { replicasPerNode } from './room.js';
