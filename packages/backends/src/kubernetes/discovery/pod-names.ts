import type { ScaleTargetRef } from '../objects/scale-target.js';

/** Kubernetes makes its suffixes of these letters, so that they spell no word. */
const SUFFIX = '[bcdfghjklmnpqrstvwxz24-9]{5}';
/** A template's hash is a 32-bit number, with one of these for each digit. */
const HASH_LETTER = '[bcdf4-9]';
const [SHORTEST_HASH, LONGEST_HASH] = [5, 10];
/** What comes before the suffix is cut to this length. */
const LONGEST_STEM = 58;

/**
 * A regular expression for the names of a target's pods in any revision, where its kind says how they are made.
 * It does not match those of a neighbour whose name starts the same way.
 */
export function podNamesOf({ kind, name }: ScaleTargetRef): string | undefined {
  const stem = `${name.replaceAll('.', '[.]')}-`;
  const room = LONGEST_STEM - name.length - 1;
  switch (kind) {
    case 'StatefulSet':
      return `${stem}[0-9]+`;
    case 'LeaderWorkerSet':
      return `${stem}[0-9]+(-[0-9]+)?`;
    case 'ReplicaSet':
    case 'ReplicationController':
      return room < 0 ? undefined : stem + SUFFIX;
    case 'Deployment':
    case 'Rollout': {
      const whole = `${HASH_LETTER}{${SHORTEST_HASH},${LONGEST_HASH}}-`;
      if (room > LONGEST_HASH) return stem + whole + SUFFIX;
      return room < SHORTEST_HASH ? undefined : `${stem}(${whole}|${HASH_LETTER}{${room}})${SUFFIX}`;
    }
    default:
      return undefined;
  }
}
