import type { Remembered } from '../loop/loop-state.js';
import type { Group } from './create-group.js';

/** In a controller with no store, passes what each loop remembers to the loop that an update puts in its place. */
export class Succession {
  /** By `KIND/NAME`. It is all held by the loops anyway. */
  private readonly latest = new Map<string, Remembered>();

  follow({ loops }: Group): void {
    for (const { kind, name, frames$ } of loops) {
      const key = `${kind}/${name}`;
      frames$.subscribe(({ state, memory }) => this.latest.set(key, { state, memory }));
    }
  }

  leftTo(loop: string): Remembered | undefined {
    return this.latest.get(loop);
  }

  /** Forgets the loops of a stopped group that have no successor. */
  forget({ loops }: Group, successors: Group['loops']): void {
    for (const { kind, name } of loops) {
      if (!successors.some((next) => next.name === name && next.kind === kind)) this.latest.delete(`${kind}/${name}`);
    }
  }
}
