export { hpa, type HpaOptions } from './hpa.js';
export type { ClusterOptions, KubeConfigLike } from './options.js';
export { scale, type ScaleOptions } from './scale.js';
