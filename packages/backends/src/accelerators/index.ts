export { gpuTypeOf, type Provider, type ProviderName, PROVIDERS } from './providers.js';
export { isNodeReady, isNodeReadyOn, type NodeLike } from './readiness.js';
