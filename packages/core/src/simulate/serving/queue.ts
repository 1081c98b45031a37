import type { Request, Witness } from './request.js';

/** A replica's requests that have yet to start, oldest first. Those at the back may not have arrived. */
export class Queue {
  /** The fleet's requests that have arrived, and wait. */
  weight = 0;
  nextArrivalAt = Infinity;
  private requests: Request[] = [];
  private head = 0;
  private arrived = 0;

  constructor(
    private readonly patienceMs: number,
    private readonly witness: Witness,
  ) {}

  /** The oldest that waits. */
  get first(): Request | undefined {
    return this.head < this.arrived ? this.requests[this.head] : undefined;
  }

  /** They arrive after all that are here. */
  expect(coming: readonly Request[]): void {
    this.requests = this.requests.slice(this.head).concat(coming);
    this.arrived -= this.head;
    this.head = 0;
    this.findNextArrival();
  }

  advanceTo(now: number): void {
    for (; this.nextArrivalAt <= now; this.findNextArrival()) this.weight += this.requests[this.arrived++]!.weight;
    while (this.head < this.arrived && this.requests[this.head]!.arrivesAt + this.patienceMs < now)
      this.witness.gaveUp(this.take());
  }

  take(): Request {
    const request = this.requests[this.head++]!;
    this.weight = this.head === this.arrived ? 0 : this.weight - request.weight;
    return request;
  }

  takeAll(): Request[] {
    const all = this.requests.slice(this.head);
    [this.requests, this.head, this.arrived, this.weight] = [[], 0, 0, 0];
    this.findNextArrival();
    return all;
  }

  private findNextArrival(): void {
    this.nextArrivalAt = this.arrived < this.requests.length ? this.requests[this.arrived]!.arrivesAt : Infinity;
  }
}
