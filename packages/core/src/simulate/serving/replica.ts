import { Decoding } from './decoding.js';
import type { Engine, Pace } from './engine.js';
import type { Queue } from './queue.js';
import type { Request, Witness } from './request.js';

/**
 * One server that batches continuously. It works in stretches: a single step that computes prompts, or else all the
 * steps up to the next arrival, answer or full cache, whose time is summed in one go. Nothing of a stretch is seen
 * before its end.
 */
export class Replica {
  /** How many replicas it stands for. With none, it finishes what it has begun and starts nothing. */
  standsFor = 0;
  private readonly decoding = new Decoding();
  /** Put out of a full cache, oldest last. They go before the queue, and compute their context again. */
  private readonly preempted: Request[] = [];
  /** In the batch, with a prompt to compute. Only the last can need more than this step. */
  private readonly starting: Request[] = [];
  private promptLeft = 0;
  private startingTokens = 0;
  private startingWeight = 0;
  private preemptedWeight = 0;
  /** NaN while it is idle. */
  private stretchEndsAt = NaN;
  private stretchMs = 0;
  private stretchGain = 0;

  constructor(
    public pace: Pace,
    private readonly role: Engine['role'],
    readonly queue: Queue,
    private readonly witness: Witness,
    private now: number,
  ) {}

  get isEmpty(): boolean {
    return Number.isNaN(this.stretchEndsAt) && this.queue.weight === 0;
  }

  advanceTo(until: number): void {
    while (this.now < until) {
      this.queue.advanceTo(this.now);
      const nextEventAt = Math.min(until, this.queue.nextArrivalAt);
      if (Number.isNaN(this.stretchEndsAt)) this.beginStretch(nextEventAt - this.now);
      this.passTime(Number.isNaN(this.stretchEndsAt) ? nextEventAt : Math.min(until, this.stretchEndsAt));
      if (this.now === this.stretchEndsAt) this.endStretch();
    }
    this.queue.advanceTo(until);
  }

  private get cacheInUse(): number {
    return this.decoding.context + this.startingTokens;
  }

  private passTime(to: number): void {
    const running = this.decoding.weight + this.startingWeight;
    const cacheUse = Math.min(1, this.cacheInUse / this.pace.cacheTokens);
    this.witness.held(to - this.now, running, this.queue.weight + this.preemptedWeight, cacheUse, this.standsFor);
    this.now = to;
  }

  private beginStretch(quietMs: number): void {
    const { decoding, pace } = this;
    this.makeRoom();
    const promptMs = this.computePrompts();
    if (decoding.size + this.starting.length === 0) return;

    const firstMs =
      pace.stepMs + promptMs + pace.outputTokenMs * decoding.size + pace.contextTokenMs * decoding.context;
    const growthMs = pace.contextTokenMs * decoding.size * pace.gain;
    let steps = 1;
    if (this.starting.length === 0) {
      const toAnswer = Math.ceil(decoding.tokensToNext / pace.gain);
      const toFullCache = Math.floor((pace.cacheTokens - decoding.context) / (decoding.size * pace.gain));
      steps = Math.max(1, Math.min(toAnswer, toFullCache, stepsToPass(quietMs, firstMs, growthMs)));
    }
    this.stretchMs = steps * firstMs + (growthMs * steps * (steps - 1)) / 2;
    this.stretchEndsAt = this.now + this.stretchMs;
    this.stretchGain = steps * pace.gain;
  }

  private makeRoom(): void {
    const { decoding, pace } = this;
    while (decoding.size > 1 && this.cacheInUse + decoding.size * pace.gain > pace.cacheTokens) {
      const request = decoding.takeNewest();
      this.preempted.push(request);
      this.preemptedWeight += request.weight;
    }
  }

  /** Fills the step's chunk with prompts, and gives the time that they add. */
  private computePrompts(): number {
    const { pace, starting } = this;
    let ms = 0;
    for (let room = pace.chunkTokens; room > 0 && (this.promptLeft > 0 || this.admit());) {
      const { input, made } = starting[starting.length - 1]!;
      const chunk = Math.min(room, this.promptLeft);
      room -= chunk;
      this.promptLeft -= chunk;
      ms += pace.promptTokenMs * chunk + pace.contextTokenMs * (input + made - this.promptLeft);
    }
    return ms;
  }

  private admit(): boolean {
    const { pace, preempted, queue } = this;
    const inBatch = this.decoding.size + this.starting.length;
    if (inBatch >= pace.batch) return false;
    const resumes = preempted.length > 0;
    if (!resumes && this.standsFor === 0) return false;
    while (!resumes && queue.first && queue.first.input + queue.first.output > pace.cacheTokens)
      this.witness.gaveUp(queue.take());
    const request = resumes ? preempted[preempted.length - 1] : queue.first;
    if (!request) return false;
    const context = request.input + request.made;
    if (inBatch > 0 && this.cacheInUse + context + (inBatch + 1) * pace.gain > pace.cacheTokens) return false;

    if (resumes) this.preemptedWeight = preempted.length > 1 ? this.preemptedWeight - request.weight : 0;
    this.starting.push(resumes ? preempted.pop()! : queue.take());
    this.startingTokens += context;
    this.startingWeight += request.weight;
    const isHandedOver = this.role === 'decode' && !resumes;
    this.promptLeft = isHandedOver ? 1 : Math.max(1, context - request.cached);
    return true;
  }

  private endStretch(): void {
    const { decoding, starting, witness, now } = this;
    this.stretchEndsAt = NaN;
    witness.decoded(decoding.weight * this.stretchGain, decoding.weight * this.stretchMs);
    decoding.gain(this.stretchGain);

    if (starting.length > 0) {
      const unfinished = this.promptLeft > 0 ? starting.pop() : undefined;
      while (starting.length > 0) this.beginAnswer(starting.pop()!);
      if (unfinished) starting.push(unfinished);
      this.startingTokens = unfinished ? unfinished.input + unfinished.made : 0;
      this.startingWeight = unfinished ? unfinished.weight : 0;
    }
    for (let done = decoding.takeDone(); done; done = decoding.takeDone()) witness.finished(done, now);
  }

  private beginAnswer(request: Request): void {
    request.made++;
    if (Number.isNaN(request.firstTokenAt)) {
      request.firstTokenAt = this.now;
      this.witness.firstToken(request, this.now);
    }
    this.decoding.add(request);
  }
}

/** The fewest steps that take `ms` or more, when each is `growthMs` longer than the last. */
function stepsToPass(ms: number, firstMs: number, growthMs: number): number {
  const base = firstMs - growthMs / 2;
  return Math.ceil((2 * ms) / (base + Math.sqrt(base * base + 2 * growthMs * ms)));
}
