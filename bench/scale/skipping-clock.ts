import { type Clock, systemClock } from '@prescale/core';
import { cpuMs } from '../measure.js';

/** A class, as Node's is. V8 would put literals straight into its old space, where dead ones keep their callbacks alive. */
class Timer {
  constructor(
    readonly dueAt: number,
    readonly callback: () => void,
  ) {}
}

/** The time of a process that has a core to itself: it passes as work is done, and jumps over the waits. */
export class SkippingClock implements Clock {
  private readonly timers = new Set<Timer>();
  /** No timer is due before this. */
  private next = Infinity;
  private paused = 0;

  constructor(private time: number) {}

  now(): number {
    return Math.floor(this.time);
  }

  after(ms: number, callback: () => void): () => void {
    const timer = new Timer(this.now() + ms, callback);
    this.timers.add(timer);
    this.next = Math.min(this.next, timer.dueAt);
    return () => void this.timers.delete(timer);
  }

  pause(): Promise<void> {
    return this.during(systemClock.pause());
  }

  /** Jumps over nothing until `work` has ended, as for what other threads do. */
  async during<T>(work: Promise<T>): Promise<T> {
    this.paused++;
    return work.finally(() => this.paused--);
  }

  /** Lets the event loop turn, and fires timers as they come due, until the clock reads `end`. */
  async runUntil(end: number): Promise<void> {
    let [cpu, wall] = [cpuMs(), performance.now()];
    while (this.time < end) {
      await systemClock.pause();
      const [cpuNow, wallNow] = [cpuMs(), performance.now()];
      // Processor time adds up threads, and wall time counts other processes.
      this.time += Math.min(cpuNow - cpu, wallNow - wall);
      [cpu, wall] = [cpuNow, wallNow];
      if (this.paused === 0) this.time = Math.max(this.time, Math.min(this.next, end));
      if (this.next <= this.time) this.fireWhatIsDue();
    }
  }

  private fireWhatIsDue(): void {
    this.next = Infinity;
    for (const timer of this.timers) {
      if (timer.dueAt <= this.time) {
        this.timers.delete(timer);
        timer.callback();
      } else if (timer.dueAt < this.next) this.next = timer.dueAt;
    }
  }
}
