export type { BudgetOptions } from './budget/options.js';
export { type BudgetClaim, shareBudget, type BudgetShares } from './budget/share.js';
export { type Controller, createController } from './create-controller.js';
export type { ControllerLoop } from './create-group.js';
export { type ControllerEvent, withoutRepeats } from './events.js';
export type { ControllerOptions, ControllerSpec, WorkloadOptions } from './options.js';
export type { PoolOptions } from './pool/options.js';
export type { DemandStatus, LoopStatus, TickStatus } from './status.js';
export type { ControllerFrame } from './watch.js';
