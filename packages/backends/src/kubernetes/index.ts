export { hpa, type HpaOptions } from './hpa.js';
export type { ClusterOptions, KubeConfigLike } from './options.js';
export { scale, type ScaleOptions } from './scale.js';
export { dutyCycleHpa, type DutyCycleHpaOptions } from './duty-cycle-hpa.js';
export { clusterPacker } from './cluster-packer.js';
export type { ClusterPackerOptions } from './packer-options.js';
export type { PlaceholdersOptions } from './placeholders/options.js';
export { placeholders } from './placeholders/placeholders.js';
