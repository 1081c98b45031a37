import { HISTORY_PREFIX, type SavedRecording, withValuesOf } from '../history/recording.js';
import type { Snapshot } from './snapshot.js';

/** A stored snapshot, with what a loop has recorded while it could not read that. */
export function withHistories({ state, memory }: Snapshot, meanwhile: Snapshot['memory']): Snapshot {
  const merged = { ...memory };
  for (const [key, ours] of Object.entries(meanwhile)) {
    if (!key.startsWith(HISTORY_PREFIX)) continue;
    merged[key] = memory[key] ? withValuesOf(memory[key] as SavedRecording, ours as SavedRecording) : ours;
  }
  return { state, memory: merged };
}
