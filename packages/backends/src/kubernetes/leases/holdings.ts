import type { OwnershipHost } from '@prescale/core';
import { keyOf } from './assignment.js';

/** A group as this copy has it. Another copy, on other options, may have the same loops in other groups. */
export interface Group {
  readonly name: string;
  readonly key: string;
  readonly loops: ReadonlySet<string>;
  /** Its own key and those of its loops, all of which a copy must hold to run it. */
  readonly keys: readonly string[];
}

interface Holding {
  readonly group: Group;
  mayWrite: boolean;
  isStopping: boolean;
}

/** The groups that this copy runs or is still stopping, and for how long it may write for them. */
export class Holdings {
  private readonly held = new Map<string, Holding>();
  private known = new Map<string, Group>();
  private sinceRenewal: (() => number) | undefined;
  private hasLapsed = false;

  constructor(
    private readonly host: OwnershipHost,
    private readonly validMs: number,
    private readonly onAllStopped: () => void,
  ) {}

  get groups(): Group[] {
    return [...this.held.values()].map(({ group }) => group);
  }

  /** The host's groups now. One whose loops have not changed is the same object as before. */
  readKnown(): Group[] {
    const groups = this.host.groups().map((name): Group => {
      const loops = new Set(this.host.loopsOf?.(name));
      const before = this.known.get(name);
      if (before?.loops.size === loops.size && [...loops].every((one) => before.loops.has(one))) return before;
      return { name, key: keyOf(name), loops, keys: [...new Set([name, ...loops])].map(keyOf) };
    });
    this.known = new Map(groups.map((group) => [group.name, group]));
    return [...this.known.values()];
  }

  /** Once it has said no, it says so until `extend`, whatever the clocks do, and no group that was held comes back. */
  isValid(): boolean {
    if (this.sinceRenewal && this.sinceRenewal() >= this.validMs) {
      this.sinceRenewal = undefined;
      this.hasLapsed = true;
      this.forbidAll();
    }
    return this.sinceRenewal !== undefined;
  }

  owns(name: string, loop?: string): boolean {
    const holding = this.held.get(name);
    if (!holding || !this.isValid() || !holding.mayWrite) return false;
    return loop === undefined || holding.group.loops.has(loop);
  }

  /** `sinceRenewal` was started before the renewal was sent. */
  extend(sinceRenewal: () => number): void {
    this.isValid();
    this.sinceRenewal = sinceRenewal;
  }

  /** Whether the time has run out since this was last asked. */
  takeLapse(): boolean {
    this.isValid();
    const { hasLapsed } = this;
    this.hasLapsed = false;
    return hasLapsed;
  }

  /** The groups that it would write for, if there is time left. */
  allowed(): Group[] {
    return [...this.held.values()].filter(({ mayWrite }) => mayWrite).map(({ group }) => group);
  }

  forbidAll(): void {
    for (const holding of this.held.values()) holding.mayWrite = false;
  }

  start(group: Group): void {
    this.held.set(group.name, { group, mayWrite: true, isStopping: false });
    this.host.start(group.name);
  }

  /** Stops the groups that it may not write for, and those not to `keep`, which stay owned until they are saved. */
  stopUnless(keep: (group: Group) => boolean): Group[] {
    const going = [...this.held.values()].filter((one) => !one.isStopping && !(one.mayWrite && keep(one.group)));
    for (const holding of going) {
      holding.isStopping = true;
      void this.host.stop(holding.group.name).then(() => {
        this.held.delete(holding.group.name);
        if (![...this.held.values()].some(({ isStopping }) => isStopping)) this.onAllStopped();
      });
    }
    return going.filter(({ mayWrite }) => mayWrite).map(({ group }) => group);
  }
}
