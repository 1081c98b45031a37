import type { SaveOccasion, Storable } from '../contracts/store.js';

/** Something that lives across ticks and can be put in a snapshot. */
export interface MemoryItem {
  /** What `create` needs in order to make it again after a restart. */
  save(occasion?: SaveOccasion): Storable;
}

/**
 * The loop's store of things too large to copy on each tick: histories and models. They change in place, so what was
 * learned is kept even when a later stage fails.
 */
export interface Memory extends MemoryItem {
  /** The object under `key`. On first use it is made by `create`, from what it last saved, if anything. */
  open<T extends MemoryItem>(key: string, create: (saved: Storable) => T): T;
  /** What each item saves, by key. */
  save(occasion?: SaveOccasion): Record<string, Storable>;
}

export function createMemory(saved: Readonly<Record<string, Storable>> = {}): Memory {
  const unopened = new Map(Object.entries(saved));
  const opened = new Map<string, MemoryItem>();
  return {
    open<T extends MemoryItem>(key: string, create: (saved: Storable) => T): T {
      if (!opened.has(key)) {
        const last = unopened.get(key);
        // Dropped first, so that saved data which makes `create` throw costs one tick, not every tick.
        unopened.delete(key);
        opened.set(key, create(last));
      }
      return opened.get(key) as T;
    },
    save: (occasion) =>
      Object.fromEntries([...unopened, ...[...opened].map(([key, item]) => [key, item.save(occasion)] as const)]),
  };
}
