export { createVirtualClock, type VirtualClock } from '../simulate/virtual-clock.js';
export * from './contracts/index.js';
