export { createVirtualClock, type VirtualClock } from '../simulate/virtual-clock.js';
export * from './contracts/index.js';
export { createContext, type RecordingContext } from './create-context.js';
export { type BackendCall, type FakeBackend, fakeBackend, type FakeBackendOptions } from './fake-backend.js';
export { type MemoryStore, memoryStore } from './memory-store.js';
export type { Script } from './script.js';
export { scriptedPredictor } from './scripted-predictor.js';
export { type ScriptedAnswers, type ScriptedSource, scriptedSource } from './scripted-source.js';
