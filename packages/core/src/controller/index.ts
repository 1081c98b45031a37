export { type Controller, type ControllerOptions, createController } from './create-controller.js';
export type { Member, WorkloadOptions } from './members.js';
export { type PoolOptions, poolSchema } from './pool-options.js';
