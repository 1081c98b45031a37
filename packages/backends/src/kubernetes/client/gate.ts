import { unlessAborted } from '../../shared/unless-aborted.js';

/** Runs `work` once there is room. If `signal` aborts before that, it rejects with the reason and runs nothing. */
export type Gate = <T>(signal: AbortSignal, work: () => Promise<T>) => Promise<T>;

/** Lets `width` jobs run at once, in the order in which they come. One that lasts `longestMs` no longer counts. */
export function createGate(width: number, longestMs?: number): Gate {
  const waiting = new Set<() => void>();
  const running = new Set<() => void>();

  return async (signal, work) => {
    let wake = (): void => {};
    const admitted = new Promise<void>((resolve) => (wake = resolve));
    const enter = (): void => {
      waiting.delete(enter);
      running.add(enter);
      wake();
    };
    const leave = (): void => {
      waiting.delete(enter);
      if (running.delete(enter)) waiting.values().next().value?.();
    };
    if (running.size < width) enter();
    else waiting.add(enter);

    let timer: NodeJS.Timeout | undefined;
    try {
      await unlessAborted(admitted, signal);
      if (longestMs !== undefined) timer = setTimeout(leave, longestMs).unref();
      return await work();
    } finally {
      clearTimeout(timer);
      leave();
    }
  };
}
