/** Something worth telling the operator. Libraries never log: they emit these. */
export interface Notice {
  /** An `error` says that something failed, a `warning` that something needs a look, and `info` what happened. */
  level: 'info' | 'warning' | 'error';
  /** A stable, kebab-case name for this kind of notice. */
  code: string;
  /** One sentence for a person. It never holds a secret. */
  message: string;
  /** The same facts, for a program. */
  data?: Readonly<Record<string, string | number | boolean | undefined>>;
}

/** A notice as it appears on `events$`. */
export interface LoopEvent extends Notice {
  /** When the tick began, in epoch milliseconds. */
  time: number;
}

/** The last argument of every call to a source, a backend or a store. */
export interface Context {
  /** When the tick began, in epoch milliseconds. Use it in place of the system's clock. */
  readonly now: number;
  /**
   * Aborted when the call has taken too long, the loop stops, or this copy no longer owns the workload. Read it anew
   * for each request, as reading it is what checks the last of these.
   *
   * With no request to make, call `signal.throwIfAborted()`. An aborted call rejects, and writes nothing.
   */
  readonly signal: AbortSignal;
  /** In a loop's call of `scaleTo`: how long it expects an order to take, in milliseconds, any wait for a node included. */
  readonly leadMs?: number;
  /** In a loop's call of `scaleTo`, if the capacity has `extra`: the most that may be on order, the count included. */
  readonly mostOnOrder?: number;
  /** Puts a notice on `events$`. */
  readonly emit: (notice: Notice) => void;
}
