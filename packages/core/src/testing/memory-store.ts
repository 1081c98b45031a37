import type { StateStore } from '../contracts/store.js';
import { answer } from './answer.js';

/** A store that lasts as long as the object does. */
export interface MemoryStore extends StateStore {
  /** What has been saved, by key. */
  readonly saved: Map<string, Uint8Array>;
}

/** Makes an empty store. Give it to two autoscalers in turn to test a restart. */
export function memoryStore(): MemoryStore {
  const saved = new Map<string, Uint8Array>();
  return {
    saved,
    load: (key, context) => answer(context, () => saved.get(key)?.slice()),
    // Not `slice`, which on a Buffer shares the caller's memory.
    save: (key, bytes, context) => answer(context, () => void saved.set(key, new Uint8Array(bytes))),
  };
}
