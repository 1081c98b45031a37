/** The spans of time that follow from the duration of a Lease. */
export interface Timing {
  /** How long a copy must be silent before another takes its groups. */
  readonly durationMs: number;
  /** How long a renewal lets a copy write. The rest of the duration is for its last requests to land. */
  readonly validMs: number;
  /** Between two renewals: four in a row may fail. */
  readonly roundMs: number;
  /** For one request. */
  readonly timeoutMs: number;
}

export function timingOf(durationMs: number): Timing {
  return { durationMs, validMs: (durationMs * 2) / 3, roundMs: (durationMs * 2) / 15, timeoutMs: durationMs / 3 };
}

/** This machine's two clocks, in milliseconds. Nothing here compares them with another's. */
export interface Clocks {
  /** It is never set, but may stand still while the machine is suspended. */
  readonly monotonic: () => number;
  /** It goes on through a suspension, but may be set. */
  readonly wall: () => number;
}

/** Gives a function that says how much time has passed at most: by whichever clock has gone further. */
export function stopwatch({ monotonic, wall }: Clocks): () => number {
  const [monotonicStart, wallStart] = [monotonic(), wall()];
  return () => Math.max(monotonic() - monotonicStart, wall() - wallStart);
}

/** Tells how long things have stayed the same at least. */
export class Silences {
  private readonly seen = new Map<string, { readonly version: string; readonly since: number }>();

  /** Takes the version of each thing, from an answer that arrived at `time`, and forgets the others. */
  note(versions: ReadonlyMap<string, string>, time: number): void {
    for (const [name, { version }] of this.seen) if (versions.get(name) !== version) this.seen.delete(name);
    for (const [name, version] of versions) if (!this.seen.has(name)) this.seen.set(name, { version, since: time });
  }

  /** `askedAt` is when the latest answer was asked for: it says nothing of any later time. */
  lengthOf(name: string, askedAt: number): number {
    return askedAt - (this.seen.get(name)?.since ?? Infinity);
  }

  clear(): void {
    this.seen.clear();
  }
}
