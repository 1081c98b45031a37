import type { Request } from './request.js';

/** Far more than the rounding of `progress`, and far less than a token. */
const SLACK = 1e-4;

/** The requests that are making their answers. All gain tokens together, so one counter moves them all. */
export class Decoding {
  size = 0;
  /** The fleet's requests that they stand for. */
  weight = 0;
  /** Their prompts, and their answers so far, in tokens. */
  context = 0;
  /** The first `size` count. The one that will be done first is the last of those. */
  private readonly requests: Request[] = [];
  /** For each, the `progress` at which it is done. */
  private readonly doneAt: number[] = [];
  private progress = 0;

  /** The tokens until the next one is done. There must be one. */
  get tokensToNext(): number {
    return this.doneAt[this.size - 1]! - this.progress - SLACK;
  }

  add(request: Request): void {
    const { requests, doneAt } = this;
    const end = this.progress + request.output - request.made;
    let place = this.size++;
    for (; place > 0 && doneAt[place - 1]! < end; place--) {
      requests[place] = requests[place - 1]!;
      doneAt[place] = doneAt[place - 1]!;
    }
    requests[place] = request;
    doneAt[place] = end;
    this.weight += request.weight;
    this.context += request.input + request.made;
  }

  gain(tokens: number): void {
    this.progress += tokens;
    this.context += tokens * this.size;
  }

  takeDone(): Request | undefined {
    return this.size > 0 && this.tokensToNext <= 0 ? this.take(this.size - 1) : undefined;
  }

  takeNewest(): Request {
    const { requests } = this;
    let newest = 0;
    for (let i = 1; i < this.size; i++) if (requests[i]!.arrivesAt > requests[newest]!.arrivesAt) newest = i;
    return this.take(newest);
  }

  private take(place: number): Request {
    const { requests, doneAt } = this;
    const request = requests[place]!;
    request.made = request.output - (doneAt[place]! - this.progress);
    for (this.size--; place < this.size; place++) {
      requests[place] = requests[place + 1]!;
      doneAt[place] = doneAt[place + 1]!;
    }
    this.weight -= request.weight;
    this.context -= request.input + request.made;
    if (this.size === 0) this.weight = this.context = this.progress = 0;
    return request;
  }
}
