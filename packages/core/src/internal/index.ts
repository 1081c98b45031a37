// What prescale's own packages share. None of it is promised: it may change in any version.
export { stricterMode } from '../contracts/mode.js';
export { budgetSchema } from '../controller/budget/options.js';
export { linkProperties } from '../controller/options.js';
export { poolSchema } from '../controller/pool/options.js';
export { snapshotKey } from '../loop/keeper.js';
export { loopSchema } from '../loop/loop-options.js';
export { formatPath, withinOption } from '../options/check-options.js';
export { demandsProperties } from '../options/demand-options.js';
export { resolveSizing, type Sizing, sizingSchema } from '../options/sizing-options.js';
export { Fleet, fleetBackend } from '../simulate/fleet.js';
export { HpaController } from '../simulate/hpa-controller.js';
export { hpaCounts } from '../simulate/hpa.js';
export { simulateOracle } from '../simulate/oracle.js';
export { createRandom, type Random } from '../simulate/random.js';
export { traceSchema } from '../simulate/trace.js';
export { leadSchema } from '../stages/learn-lead.js';
