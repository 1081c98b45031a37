import { PrescaleError, type StateStore } from '@prescale/core';

/** How long a stop waits for a store that finishes nothing. */
const PATIENCE_MS = 3000;
/** With the hand-over, inside the 30 s that Kubernetes gives a pod. */
const LONGEST_SAVING_MS = 20_000;
/** For giving up the Leases, after the last save. */
const HAND_OVER_MS = 3000;

/** Bounds a stop: it waits for as long as snapshots are being saved, and no longer. */
export class Stop {
  /** Resolves when the stop has had its time. */
  readonly overdue: Promise<void>;
  private readonly waiting = new Set<(error: Error) => void>();
  private hasGivenUp = false;
  private patience: NodeJS.Timeout | undefined;

  constructor(signal: AbortSignal) {
    this.overdue = new Promise((resolve) => {
      const giveUp = (): void => {
        this.hasGivenUp = true;
        for (const reject of this.waiting) reject(tooLate());
        setTimeout(resolve, HAND_OVER_MS).unref();
      };
      const begin = (): void => {
        this.patience = setTimeout(giveUp, PATIENCE_MS).unref();
        setTimeout(giveUp, LONGEST_SAVING_MS).unref();
      };
      if (signal.aborted) begin();
      else signal.addEventListener('abort', begin, { once: true });
    });
  }

  /** The same store, whose calls fail once the stop has given up on them. The loops then end, and are handed over. */
  bound(store: StateStore): StateStore {
    return {
      load: (key, context) => this.within(() => store.load(key, context)),
      save: (key, bytes, context) => this.within(() => store.save(key, bytes, context)),
    };
  }

  private within<Result>(call: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.hasGivenUp) throw tooLate();
      this.waiting.add(reject);
      void Promise.resolve(call())
        .then(resolve, reject)
        .then(() => {
          this.waiting.delete(reject);
          if (!this.hasGivenUp) this.patience?.refresh();
        });
    });
  }
}

const tooLate = (): Error => new PrescaleError('timeout', 'the store did not answer in time for the stop');
