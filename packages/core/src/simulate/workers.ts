import type { QueueTask } from './tasks.js';

/** How a fleet shrinks: by `idle` workers alone, waiting if it has too few, or by `any`, killing their tasks. */
export type WorkerRemoval = 'idle' | 'any';

/** The tasks, and the workers that there can be for them. */
export interface WorkerTerms {
  /** Oldest first. */
  readonly tasks: readonly QueueTask[];
  /** From ordering a worker until it takes tasks, in milliseconds. */
  readonly leadMs: number;
  /** The tasks that one worker runs at once. */
  readonly slots: number;
  /** Which workers may go when the count falls. */
  readonly removal: WorkerRemoval;
}

interface Slot {
  freeAt: number;
  /** The index of the last task that it took. */
  task?: number;
}

interface Worker {
  readonly readyAt: number;
  readonly slots: readonly Slot[];
}

/** A queue and its workers, in continuous time. The oldest task goes to the slot that has been free for longest. */
export class Workers {
  /** When each task began the run that was not killed. NaN while it waits. */
  readonly startedAt: Float64Array;
  /** The tasks that have arrived so far. */
  arrived = 0;
  /** When each kill was. */
  readonly kills: number[] = [];
  /** Oldest first, so that those still starting come last. */
  private readonly workers: Worker[] = [];
  private slots: Slot[] = [];
  /** The first task that has never been started. */
  private next = 0;
  /** Killed tasks, which go before it. */
  private readonly returned: number[] = [];

  /** `ready` workers are there from the start, which is `now`. */
  constructor(
    private readonly terms: WorkerTerms,
    ready: number,
    public now: number,
  ) {
    this.startedAt = new Float64Array(terms.tasks.length).fill(NaN);
    this.resize(ready, now);
  }

  get requested(): number {
    return this.workers.length;
  }

  get ready(): number {
    return this.workers.findLastIndex(({ readyAt }) => readyAt <= this.now) + 1;
  }

  get waiting(): number {
    return this.arrived - this.next + this.returned.length;
  }

  get running(): number {
    let count = 0;
    for (const slot of this.slots) if (this.isBusy(slot)) count++;
    return count;
  }

  /** Lets tasks arrive, start and end, up to `time`. */
  advanceTo(time: number): void {
    const { tasks } = this.terms;
    while (this.arrived < tasks.length && tasks[this.arrived]!.arrivesAt <= time) this.arrived++;
    while (this.waiting > 0 && this.slots.length > 0) {
      const slot = this.slots.reduce((first, other) => (other.freeAt < first.freeAt ? other : first));
      if (slot.freeAt > time) break;
      const task = (slot.task = this.returned.shift() ?? this.next++);
      this.startedAt[task] = Math.max(this.now, slot.freeAt, tasks[task]!.arrivesAt);
      slot.freeAt = this.startedAt[task] + tasks[task]!.durationMs;
    }
    this.now = time;
  }

  /** Comes as near to `count` as the removal allows. The newest go first, so starting workers go before ready ones. */
  scaleTo(count: number): void {
    if (count !== this.requested) this.resize(count, this.now + this.terms.leadMs);
  }

  private resize(count: number, readyAt: number): void {
    const { workers, terms } = this;
    while (workers.length < count) {
      workers.push({ readyAt, slots: Array.from({ length: terms.slots }, () => ({ freeAt: readyAt })) });
    }
    const before = this.slots.length;
    for (let i = workers.length - 1; i >= 0 && workers.length > count; i--) {
      const { slots } = workers[i]!;
      if (terms.removal === 'idle' && slots.some((slot) => this.isBusy(slot))) continue;
      for (const slot of slots) if (this.isBusy(slot)) this.kill(slot.task!);
      workers.splice(i, 1);
    }
    if (workers.length * terms.slots !== before) this.slots = workers.flatMap(({ slots }) => slots);
  }

  private kill(task: number): void {
    this.kills.push(this.now);
    this.startedAt[task] = NaN;
    this.returned.push(task);
    this.returned.sort((a, b) => a - b);
  }

  private isBusy({ task, freeAt }: Slot): boolean {
    return task !== undefined && freeAt > this.now;
  }
}
