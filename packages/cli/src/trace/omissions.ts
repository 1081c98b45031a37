import { figure, plural } from '../text/format.js';
import type { Job } from './job.js';

const NAMED = 5;

export type Omissions = ReturnType<typeof createOmissions>;

/** The rows that were left out: the first few of each kind by name, and the rest by their count. */
export function createOmissions() {
  const kinds = new Map<string, { named: string[]; count: number }>();
  return {
    /** `kind` completes "rows that…". `describe` is called only for those that are named. */
    add(kind: string, line: number | undefined, describe: () => string): void {
      if (!kinds.has(kind)) kinds.set(kind, { named: [], count: 0 });
      const seen = kinds.get(kind)!;
      if (++seen.count <= NAMED) seen.named.push(`left out ${line ? `line ${line}` : 'a row'}, ${describe()}`);
    },
    tell(job: Job): void {
      for (const [kind, { named, count }] of kinds) {
        for (const message of named) job.note(message);
        if (count > NAMED)
          job.note(`left out ${plural(count - NAMED, 'more row')} that ${kind}: ${figure(count)} in all`);
      }
    },
  };
}
