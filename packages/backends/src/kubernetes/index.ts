export type { CardFault, CardFaultSource } from '../accelerators/faults.js';
export type { GpuProvider, GpuProviderName } from '../accelerators/providers.js';
export { hpa, type HpaBackend, type HpaOptions } from './hpa/hpa.js';
export type { KubernetesOptions, KubeConfigLike } from './client/options.js';
export { scale, type ScaleBackend, type ScaleOptions } from './scale/scale.js';
export { dutyCycleHpa, type DutyCycleHpaOptions } from './hpa/duty-cycle-hpa.js';
export { clusterPacker } from './packer/cluster-packer.js';
export type { ClusterPackerOptions } from './packer/options.js';
export type { PlaceholdersOptions } from './placeholders/options.js';
export { placeholders, type PlaceholdersBackend } from './placeholders/placeholders.js';
export { capacityBuffer, type CapacityBufferBackend } from './capacity-buffer/capacity-buffer.js';
export type { CapacityBufferOptions } from './capacity-buffer/options.js';
export { karpenter, type KarpenterBackend } from './karpenter/karpenter.js';
export type { KarpenterOptions } from './karpenter/options.js';
export { leases, type LeasesOptions, type LeasesOwnership } from './leases/leases.js';
export { clusterStore, type ClusterStoreOptions } from './store/cluster-store.js';
export { type HpaMetric, type HpaSettings, readHpa, type ReadHpaOptions } from './hpa/read-hpa.js';
export { liftHolds, type LiftHoldsOptions, type RaisedFloor } from './hpa/lift-holds.js';
export type { ScaleTargetRef } from './objects/scale-target.js';
export { knative, type KnativeBackend, type KnativeOptions } from './knative/knative.js';
export { rayServe, type RayServeBackend, type RayServeOptions } from './ray-serve/ray-serve.js';
export { discover, type Discovery, type RefusedAnnotations, type WatchOptions } from './discovery/discover.js';
export type {
  DiscoveryDefaults,
  DiscoveryOptions,
  Offer,
  OfferedSource,
  SeriesSelection,
} from './discovery/options.js';
export type { HostTerms } from './discovery/roster.js';
