export type { Cloud, CloudBackend, CloudOptions, Machine, MachineGroup, MachinePhase } from '../cloud-policy/cloud.js';
export type { KubeConfigLike } from '../kubernetes/client/options.js';
export { cloudBackend } from './cloud-backend.js';
export type { NodeGroupOptions } from './options.js';
