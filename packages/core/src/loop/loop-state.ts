import type { Moment } from '../frame/calls.js';
import type { Frame } from '../frame/frame.js';
import { createMemory } from '../frame/memory.js';
import { jitter } from '../time/back-off.js';
import type { SnapshotKeeper } from '../snapshot/snapshot-keeper.js';

type Remembered = Pick<Frame, 'state' | 'memory'>;

/** What a loop remembers between ticks, and when that goes to and from its store. */
export class LoopState {
  private remembered: Remembered | undefined;
  private resumed = true;
  private isSaved = true;
  private savedAt: number | undefined;

  constructor(
    private readonly keeper: SnapshotKeeper | undefined,
    private readonly saveEveryMs: number,
  ) {}

  /** What the next frame starts with. */
  async recall(moment: Moment): Promise<Remembered & Pick<Frame, 'resumed'>> {
    if (!this.remembered) {
      const snapshot = await this.keeper?.load(moment);
      this.remembered = { state: snapshot?.state ?? {}, memory: createMemory(snapshot?.memory) };
    }
    return { state: this.remembered.state, memory: this.remembered.memory, resumed: this.resumed };
  }

  keep({ state, decision }: Frame): void {
    this.remembered = { state, memory: this.remembered!.memory };
    // Until the scaler has run, it has not learned that its memory may be old.
    if (decision) this.resumed = false;
    this.isSaved = false;
  }

  async saveIfDue(moment: Moment): Promise<void> {
    const { now, runtime } = moment;
    if (this.savedAt !== undefined && now >= this.savedAt && now < this.savedAt + this.saveEveryMs) return;
    // Loops that start together then save apart.
    const earlyMs = this.savedAt === undefined ? jitter(runtime.name, 0) * this.saveEveryMs : 0;
    this.savedAt = now - earlyMs;
    await this.save(moment);
  }

  /** Saves, and lets go of what the store now holds, or what another copy may go on to change there. */
  async putAway(moment: Moment): Promise<void> {
    const isOwned = moment.runtime.owns();
    if (isOwned && !this.isSaved) await this.save(moment);
    if (this.keeper && (this.isSaved || !isOwned)) this.remembered = this.savedAt = undefined;
    this.resumed = true;
  }

  private async save(moment: Moment): Promise<void> {
    const { keeper, remembered } = this;
    if (!keeper || !remembered) return;
    this.isSaved = await keeper.save(() => ({ state: remembered.state, memory: remembered.memory.save() }), moment);
  }
}
