import type { Clock } from '../time/clock.js';

/**
 * A clock on which long jobs get one slice in each turn of the event loop between them, and not one each. A timer or an
 * answer, such as a Lease's, then waits for a single slice however many jobs there are. `isBusy` says whether any waits.
 */
export function shareSlices(clock: Clock): { clock: Clock; isBusy: () => boolean } {
  let last: Promise<void> | undefined;

  function pause(): Promise<void> {
    const own = (last ? last.then(() => clock.pause()) : clock.pause()).then(() => {
      if (last === own) last = undefined;
    });
    return (last = own);
  }
  return {
    clock: { now: () => clock.now(), after: (ms, callback) => clock.after(ms, callback), pause },
    isBusy: () => last !== undefined,
  };
}
