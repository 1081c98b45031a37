/** One simulated request. Its times are in milliseconds from the start of the trace. */
export interface Request {
  /** The step that it arrived in. */
  readonly step: number;
  readonly arrivesAt: number;
  /** How many of the fleet's requests it stands for. */
  readonly weight: number;
  readonly input: number;
  readonly cached: number;
  readonly output: number;
  /** The tokens of its answer that it had when it last joined or left the batch. */
  made: number;
  /** NaN until then. */
  firstTokenAt: number;
}

/** Is told what becomes of requests, and what a replica is doing meanwhile. */
export interface Witness {
  firstToken(request: Request, now: number): void;
  finished(request: Request, now: number): void;
  gaveUp(request: Request): void;
  /** Some of the fleet's requests, together, spent a time on some tokens. */
  decoded(tokens: number, ms: number): void;
  /** For a time, so many of the fleet's requests ran and waited, with this share in use of so many caches. */
  held(ms: number, running: number, waiting: number, cacheUse: number, replicas: number): void;
}
