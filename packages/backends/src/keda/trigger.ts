import type { Backend } from '@prescale/core';

/** What a `keda` backend tells `serveKeda`, beyond what is in its loop's frames. */
export interface Trigger {
  /** Whether the capacity that it reports is the cluster's, rather than its own count. */
  readonly seesTarget: boolean;
  readonly tolerance: number;
  /** Whether the ScaledObject had no other trigger when last read. `undefined` until the target has been read. */
  isOnlyTrigger: boolean | undefined;
}

/** A backend that `keda` made. The trigger is a field, so that a backend which wraps it by a spread keeps it. */
export interface Served extends Backend {
  readonly kedaTrigger: Readonly<Trigger>;
  release(): Promise<void>;
}

export const isServed = (backend: Backend): backend is Served => 'kedaTrigger' in backend;
