export { gpuTypeOf, type Provider, type ProviderName, PROVIDERS } from './providers.js';
export { isNodeReady, isNodeReadyOn, type NodeLike } from './readiness.js';
export { resourcesOfCards } from './cards.js';
export type { CardFault, Faults } from './faults.js';
export { parseQuantity } from './quantity.js';
export { replicasPerNode } from './room.js';
