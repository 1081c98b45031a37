export { hpa, type HpaOptions } from './hpa.js';
export type { ClusterOptions, KubeConfigLike } from './options.js';
export { scale, type ScaleOptions } from './scale.js';
export { dutyCycleHpa, type DutyCycleHpaOptions } from './duty-cycle-hpa.js';
