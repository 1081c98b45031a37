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

/** Twins are quieter than a smaller fleet really is. */
const LEAST_FOR_TWINS = 4;

/** The replicas of one speed. */
interface Class {
  /** Those that are simulated for them: one, or twins. */
  readonly replicas: readonly Replica[];
  size: number;
  /** The part of a request that each replica is still owed. */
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
    private readonly twins: boolean,
    private readonly witness: Witness,
  ) {}

  get isEmpty(): boolean {
    return this.replicas.every(({ isEmpty }) => isEmpty);
  }

  /** Plays a slice in which `arrivals` requests reach `ready` replicas. */
  serve(slice: Slice, arrivals: number, ready: number, engine: Engine): void {
    this.arrange(ready, engine, slice.from);
    const { replicas } = this;
    if (ready === 0) {
      const count = Math.min(arrivals, STAND_INS);
      replicas[0]!.queue.expect(this.traffic.draw(slice, count, arrivals / count));
    }
    for (const its of this.classes) if (its.size > 0) this.send(its, slice, arrivals / ready);
    for (const replica of replicas) replica.advanceTo(slice.to);
  }

  private get replicas(): Replica[] {
    return this.classes.flatMap(({ replicas }) => replicas);
  }

  private send(to: Class, slice: Slice, each: number): void {
    const taken = Math.min(each, (MOST_REPLICA_RATE * (slice.to - slice.from)) / SECOND_MS);
    if (taken < each) this.witness.gaveUp(this.traffic.draw(slice, 1, (each - taken) * to.size)[0]!);
    const count = Math.floor((to.owed += taken));
    to.owed -= count;
    to.unrepresented += taken * to.size;
    if (count === 0) return;
    const luck = this.traffic.nextLuck();
    for (const [twin, { standsFor, queue }] of to.replicas.entries()) {
      const weight = (to.unrepresented * standsFor) / to.size / count;
      if (standsFor > 0) queue.expect(this.traffic.draw(slice, count, weight, luck, twin === 1));
    }
    to.unrepresented = 0;
  }

  private arrange(ready: number, engine: Engine, now: number): void {
    const { classes, witness } = this;
    const { speeds = [1] } = engine;
    const create = (): Replica =>
      new Replica(paceOf(engine, 1, now), engine.role, new Queue(this.patienceMs, witness), witness, now);
    while (classes.length < speeds.length)
      classes.push({ replicas: this.twins ? [create(), create()] : [create()], size: 0, owed: 0.5, unrepresented: 0 });

    let hasChanged = false;
    for (const [index, its] of classes.entries()) {
      const size = index < speeds.length ? Math.max(0, Math.ceil((ready - index) / speeds.length)) : 0;
      hasChanged ||= size !== its.size;
      its.size = size;
      const ofSecond = this.twins && size >= LEAST_FOR_TWINS ? Math.floor(size / 2) : 0;
      for (const [twin, replica] of its.replicas.entries()) {
        replica.standsFor = twin === 1 ? ofSecond : size - ofSecond;
        replica.pace = paceOf(engine, speeds[index] ?? 1, now);
      }
    }
    if (hasChanged) this.shareOutQueues(ready);
  }

  private shareOutQueues(ready: number): void {
    const { replicas } = this;
    const waiting = replicas.flatMap(({ queue }) => queue.takeAll());
    if (waiting.length === 0) return;
    waiting.sort((a, b) => a.arrivesAt - b.arrivesAt);
    if (ready === 0) return replicas[0]!.queue.expect(waiting);
    for (const { standsFor, queue } of replicas) if (standsFor > 0) queue.expect(shareOf(waiting, standsFor, ready));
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
