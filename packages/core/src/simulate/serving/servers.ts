import { SECOND_MS } from '../../time/duration.js';
import { type Engine, paceOf } from './engine.js';
import { Queue } from './queue.js';
import { Replica } from './replica.js';
import type { Request, Witness } from './request.js';
import type { Slice, Traffic } from './traffic.js';

/** A replica turns away what it is sent beyond this many requests a second, which bounds the work of a hopeless run. */
export const MOST_REPLICA_RATE = 1000;
/** With no replica, requests only wait, and this many in a slice stand for them all. */
const STAND_INS = 300;

/** The replicas of one speed, and the one that is simulated for them. */
interface Class {
  readonly replica: Replica;
  /** The part of a request that its replica is still owed. */
  owed: number;
  /** The fleet's requests that the next simulated ones will stand for. */
  unrepresented: number;
}

/** A fleet of model servers behind a balancer that gives each an equal share. */
export class Servers {
  private readonly classes: Class[] = [];

  constructor(
    private readonly traffic: Traffic,
    private readonly patienceMs: number,
    private readonly witness: Witness,
  ) {}

  get isEmpty(): boolean {
    return this.classes.every(({ replica }) => replica.isEmpty);
  }

  /** Plays a slice in which `arrivals` requests reach `ready` replicas. */
  serve(slice: Slice, arrivals: number, ready: number, engine: Engine): void {
    this.arrange(ready, engine, slice.from);
    for (const [index, its] of this.classes.entries()) {
      if (its.replica.standsFor > 0) this.send(its, slice, arrivals / ready);
      else if (ready === 0 && index === 0) {
        const count = Math.min(arrivals, STAND_INS);
        its.replica.queue.expect(this.traffic.draw(slice, count, arrivals / count));
      }
      its.replica.advanceTo(slice.to);
    }
  }

  private send(to: Class, slice: Slice, each: number): void {
    const taken = Math.min(each, (MOST_REPLICA_RATE * (slice.to - slice.from)) / SECOND_MS);
    if (taken < each) this.witness.gaveUp(this.traffic.draw(slice, 1, (each - taken) * to.replica.standsFor)[0]!);
    const count = Math.floor((to.owed += taken));
    to.owed -= count;
    to.unrepresented += taken * to.replica.standsFor;
    if (count === 0) return;
    to.replica.queue.expect(this.traffic.draw(slice, count, to.unrepresented / count));
    to.unrepresented = 0;
  }

  private arrange(ready: number, engine: Engine, now: number): void {
    const { classes, witness } = this;
    const { speeds = [1] } = engine;
    while (classes.length < speeds.length) {
      const replica = new Replica(
        paceOf(engine, 1, now),
        engine.role,
        new Queue(this.patienceMs, witness),
        witness,
        now,
      );
      classes.push({ replica, owed: 0.5, unrepresented: 0 });
    }
    let hasChanged = false;
    for (const [index, { replica }] of classes.entries()) {
      const size = index < speeds.length ? Math.max(0, Math.ceil((ready - index) / speeds.length)) : 0;
      hasChanged ||= size !== replica.standsFor;
      replica.standsFor = size;
      replica.pace = paceOf(engine, speeds[index] ?? 1, now);
    }
    if (hasChanged) this.shareOutQueues(ready);
  }

  private shareOutQueues(ready: number): void {
    const waiting = this.classes.flatMap(({ replica }) => replica.queue.takeAll());
    if (waiting.length === 0) return;
    waiting.sort((a, b) => a.arrivesAt - b.arrivesAt);
    if (ready === 0) return this.classes[0]!.replica.queue.expect(waiting);
    for (const { replica } of this.classes)
      if (replica.standsFor > 0) replica.queue.expect(shareOf(waiting, replica.standsFor, ready));
  }
}

/** One replica's part of a queue, picked evenly along it, weighted for the `size` replicas that are like it. */
function shareOf(waiting: readonly Request[], size: number, ready: number): Request[] {
  const total = waiting.reduce((sum, { weight }) => sum + weight, 0);
  const count = Math.max(1, Math.round(total / ready));
  const weight = (total * size) / ready / count;
  let [index, passed] = [0, waiting[0]!.weight];
  return Array.from({ length: count }, (_, pick) => {
    while (passed < ((pick + 0.5) * total) / count) passed += waiting[++index]!.weight;
    return { ...waiting[index]!, weight };
  });
}
