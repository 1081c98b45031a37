import type { Request } from './request.js';

/** Far more than the rounding of `progress`, and far less than a token. */
const SLACK = 1e-4;

/** The requests that are making their answers. All gain tokens together, so one counter moves them all. */
export class Decoding {
  /** The fleet's requests that they stand for. */
  weight = 0;
  /** Their prompts, and their answers so far, in tokens. */
  context = 0;
  /** The one that will be done first is last. */
  private readonly requests: Request[] = [];
  private progress = 0;

  get size(): number {
    return this.requests.length;
  }

  /** The tokens until the next one is done. There must be one. */
  get tokensToNext(): number {
    return this.requests[this.requests.length - 1]!.doneAt - this.progress - SLACK;
  }

  add(request: Request): void {
    const { requests } = this;
    const doneAt = (request.doneAt = this.progress + request.output - request.made);
    let place = requests.length;
    for (; place > 0 && requests[place - 1]!.doneAt < doneAt; place--) requests[place] = requests[place - 1]!;
    requests[place] = request;
    this.weight += request.weight;
    this.context += request.input + request.made;
  }

  gain(tokens: number): void {
    this.progress += tokens;
    this.context += tokens * this.size;
  }

  takeDone(): Request | undefined {
    return this.size > 0 && this.tokensToNext <= 0 ? this.release(this.requests.pop()!) : undefined;
  }

  takeNewest(): Request {
    const { requests } = this;
    let newest = 0;
    for (let i = 1; i < requests.length; i++) if (requests[i]!.arrivesAt > requests[newest]!.arrivesAt) newest = i;
    return this.release(requests.splice(newest, 1)[0]!);
  }

  private release(request: Request): Request {
    request.made = request.output - (request.doneAt - this.progress);
    this.weight -= request.weight;
    this.context -= request.input + request.made;
    if (this.size === 0) this.weight = this.context = this.progress = 0;
    return request;
  }
}
