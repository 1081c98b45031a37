import type { SaveOccasion } from '../contracts/store.js';
import { toPrescaleError } from '../errors.js';
import { failure, type Moment } from '../frame/calls.js';
import type { Frame } from '../frame/frame.js';
import { createMemory } from '../frame/memory.js';
import { jitter } from '../time/back-off.js';
import { HOUR_MS } from '../time/duration.js';
import { extend, hasLasted, type Run } from '../time/run.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { SnapshotKeeper } from '../snapshot/snapshot-keeper.js';
import { withHistories } from '../snapshot/with-histories.js';

/** The snapshot may know of a rise that is near. After this long without it, what the loop has seen must do. */
const LONGEST_HOLD_MS = HOUR_MS;

/** What one tick leaves to the next. */
export type Remembered = Pick<Frame, 'state' | 'memory'>;

interface LoopStateOptions {
  keeper: SnapshotKeeper | undefined;
  intervalMs: number;
  saveEveryMs: number;
  /** After this long without a tick, another copy may have had the workload, though this one was never told so. */
  longestAbsenceMs: number;
  /** Without a store: what the loop that this one replaces remembered. */
  inherit: (() => Remembered | undefined) | undefined;
}

/** What a loop remembers between ticks, and when that goes to and from its store. */
export class LoopState {
  private remembered: Remembered | undefined;
  private resumed = true;
  private isSaved = true;
  private isFromStore = false;
  private savedAt: number | undefined;
  /** When it was last known that no other copy had saved. */
  private currentAt = -Infinity;
  /** The failed tries to read the store. While there are any, nothing is written over what it may hold. */
  private unreached: Run | undefined;

  constructor(private readonly options: LoopStateOptions) {}

  get isUnsaved(): boolean {
    return !this.isSaved && this.options.keeper !== undefined;
  }

  /** What the next frame starts with. */
  async recall(moment: Moment): Promise<Remembered & Pick<Frame, 'resumed' | 'restoring'>> {
    const { keeper, longestAbsenceMs } = this.options;
    const wasAway = Math.abs(moment.now - this.currentAt) >= longestAbsenceMs;
    this.currentAt = moment.now;
    if (keeper && (!this.remembered || wasAway || this.unreached)) await this.restore(keeper, moment);
    if (!this.remembered) this.startFrom(keeper ? undefined : this.inherited(moment));
    const restoring = this.unreached !== undefined && !hasLasted(this.unreached, LONGEST_HOLD_MS);
    return { state: this.remembered!.state, memory: this.remembered!.memory, resumed: this.resumed, restoring };
  }

  keep({ state, decision }: Frame): void {
    this.remembered = { state, memory: this.remembered!.memory };
    // Until the scaler has run, it has not learned that its memory may be old.
    if (decision) this.resumed = false;
    this.isSaved = false;
  }

  /** Notes that another copy may scale the workload, and save, before the next tick here. */
  standAside(): void {
    this.currentAt = -Infinity;
    this.resumed = true;
  }

  /** `endsWithSave` holds for a run. A process that ticks once and exits has no later chance. */
  async saveIfDue(moment: Moment, endsWithSave: boolean): Promise<void> {
    const { now, runtime } = moment;
    const { saveEveryMs, intervalMs } = this.options;
    if (this.unreached) return;
    if (this.savedAt !== undefined && now >= this.savedAt && now < this.savedAt + saveEveryMs) return;
    // Loops that start together then save apart.
    const earlyMs = this.savedAt === undefined ? jitter(runtime.name, 0) * saveEveryMs : 0;
    const [isFirst, isSeldom] = [this.savedAt === undefined, saveEveryMs > intervalMs];
    this.savedAt = now - earlyMs;
    // The store has all but one tick, and a takeover has hundreds of loops to start.
    if (isFirst && isSeldom && this.isFromStore && endsWithSave) return;
    await this.save(moment, isSeldom && !isFirst ? 'routine' : 'whole');
  }

  /** What another copy has saved meanwhile is taken up, and not overwritten. */
  async save(moment: Moment, occasion: SaveOccasion = 'whole'): Promise<void> {
    const remembered = await this.recall(moment);
    if (!this.isUnsaved || this.unreached) return;
    const hasSaved = await this.options.keeper!.save(() => snapshotOf(remembered, occasion), moment);
    this.isSaved = hasSaved && occasion === 'whole';
  }

  /**
   * Lets go of what the store now holds. What could not be saved is kept, as a lost Lease mostly comes back: `recall`
   * then looks whether another copy has saved meanwhile.
   */
  putAway(isOwned: boolean): void {
    this.standAside();
    if (this.options.keeper && isOwned && this.isSaved) this.remembered = undefined;
  }

  private async restore(keeper: SnapshotKeeper, moment: Moment): Promise<void> {
    const { remembered, unreached } = this;
    const loaded = await keeper.load(moment, remembered !== undefined);
    this.unreached = loaded === 'unreachable' ? extend(unreached, moment.now, this.options.intervalMs) : undefined;
    if (typeof loaded === 'string') return;
    const isMerged = remembered && unreached;
    this.startFrom(isMerged ? withHistories(loaded, remembered.memory.save()) : loaded);
    this.isSaved = this.isFromStore = !isMerged;
  }

  private startFrom(snapshot: Snapshot | undefined): void {
    this.remembered = { state: snapshot?.state ?? {}, memory: createMemory(snapshot?.memory) };
    this.resumed = this.isSaved = true;
    this.isFromStore = false;
    this.savedAt = undefined;
  }

  /** By way of a snapshot, as the old loop's histories and models are bound to its options. */
  private inherited({ runtime }: Moment): Snapshot | undefined {
    try {
      const remembered = this.options.inherit?.();
      return remembered && snapshotOf(remembered);
    } catch (thrown) {
      runtime.emit(failure('restore-failed', `Could not restore "${runtime.name}"`, toPrescaleError(thrown)));
      return undefined;
    }
  }
}

function snapshotOf({ state, memory }: Remembered, occasion?: SaveOccasion): Snapshot {
  return { state, memory: memory.save(occasion) };
}
