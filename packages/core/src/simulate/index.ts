export { Fleet, fleetBackend } from './fleet.js';
export { HpaController, type HpaPolicy, type HpaRules, type HpaSpec } from './hpa-controller.js';
export { simulateHpa } from './hpa.js';
export { simulateOracle } from './oracle.js';
export { createRandom, type Random } from './random.js';
export { type Job, replay, type Run, type Score } from './score.js';
export { type PrescaleRun, simulate, type SimulateOptions, type Simulation } from './simulate.js';
export { type Trace, traceSchema } from './trace.js';
export { createVirtualClock, type VirtualClock } from './virtual-clock.js';
