import type { Context } from '@prescale/core';
import { mayScale } from '../targets/mode.js';
import type { Reading } from '../targets/reading.js';

/** Tells the counts that prescale wrote from those of another writer. */
export interface OwnCount {
  /** Takes every reading, and warns of another writer. Gives the count that was undone, while the target is below it. */
  saw(reading: Reading, context: Context): number | undefined;
  /** Whether a write of this count got no answer, and may have landed. */
  wasSent(count: number): boolean;
  sending(count: number): void;
  /** The target has this count, by prescale's choice. */
  settled(count: number): void;
}

/** `what` names the target in the warning. */
export function followOwnCount(what: string): OwnCount {
  const unanswered = new Set<number>();
  let own: number | undefined;
  let reported: number | undefined;

  function settled(count: number): void {
    [own, reported] = [count, undefined];
    unanswered.delete(count);
  }

  return {
    saw({ replicas, isOurs, mode }, { emit }) {
      // While it is paused, the count is its owners' to set.
      if (!mayScale(mode)) own = undefined;
      else if (isOurs || replicas === own || unanswered.has(replicas)) settled(replicas);
      if (own === undefined || replicas === own) return undefined;

      if (replicas !== reported) {
        const message =
          `Another writer changed the replicas of ${what} from ${own} to ${replicas}. If Git sets them, drop ` +
          "spec.replicas from the manifest, or list it in Argo CD's ignoreDifferences, with RespectIgnoreDifferences=true";
        emit({ level: 'warning', code: 'replicas-overwritten', message, data: { written: own, found: replicas } });
      }
      reported = replicas;
      if (replicas < own) return own;
      settled(replicas);
      return undefined;
    },
    wasSent: (count) => unanswered.has(count),
    sending: (count) => void unanswered.add(count),
    settled(count) {
      // Each write is a compare-and-swap, so none of the earlier ones can land any more.
      unanswered.clear();
      settled(count);
    },
  };
}
