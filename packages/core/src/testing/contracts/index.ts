export { backendContract, type BackendContractOptions } from './backend-contract.js';
export type { FaultOptions } from './faults.js';
export { predictorContract, type PredictorContractOptions } from './predictor-contract.js';
export { sourceContract, type SourceContractOptions } from './source-contract.js';
export { storeContract, type StoreContractOptions } from './store-contract.js';
export type { ContractCheck, ContractOptions } from './suite.js';
