import type { Backend, Context } from '@prescale/core';
import type { ScaledObject } from './scaled-object.js';

/** What was last seen in the cluster. */
export interface View {
  /** The target's replicas. */
  readonly running: number;
  /** Absent if it could not be found or read. */
  readonly object?: ScaledObject;
}

/** What a `keda` backend tells `serveKeda`, beyond what is in its loop's frames. */
export interface Trigger {
  /** Whether the capacity that it reports is the cluster's, rather than its own count. */
  readonly seesTarget: boolean;
  readonly tolerance: number;
  /** Reads the cluster unless a tick has just done so. `asker` is the ScaledObject that KEDA names. Never rejects. */
  readonly look: (asker: string | undefined, context: Context) => Promise<View | undefined>;
}

/** A backend that `keda` made. The trigger is a field, so that a backend which wraps it by a spread keeps it. */
export interface Served extends Backend {
  readonly kedaTrigger: Trigger;
  release(): Promise<void>;
}

export const isServed = (backend: Backend): backend is Served => 'kedaTrigger' in backend;
