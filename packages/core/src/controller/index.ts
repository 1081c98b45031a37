export type { BudgetOptions, BudgetTerms } from './budget/options.js';
export { type BudgetClaim, shareBudget, type Shares } from './budget/share.js';
export { type Controller, createController } from './create-controller.js';
export type { Member } from './create-group.js';
export { type ControllerEvent, withoutRepeats } from './events.js';
export type { ControllerOptions, Scaled, WorkloadOptions } from './options.js';
export type { PoolOptions } from './pool/options.js';
export type { DemandStatus, MemberStatus, TickStatus } from './status.js';
export type { MemberFrame } from './watch.js';
