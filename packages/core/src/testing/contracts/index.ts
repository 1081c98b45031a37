export { backendContract, type BackendContractOptions } from './backend-contract.js';
export type { FaultOptions } from './faults.js';
export type { ContractCheck, ContractOptions } from './suite.js';
