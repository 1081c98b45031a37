import type { Backend, Capacity } from '../contracts/backend.js';
import type { Ownership } from '../contracts/ownership.js';
import { toPrescaleError } from '../errors.js';
import { createCalls, failure } from '../frame/calls.js';
import { createFrame, type LoopRuntime } from '../frame/frame.js';
import { systemClock } from '../time/clock.js';
import type { ControllerEvent } from './events.js';

/** A backend of a workload or a pool. */
export interface Holder {
  readonly kind: 'workload' | 'pool';
  readonly name: string;
  readonly backend: Backend;
}

export interface HandBackOptions {
  readonly ownership?: Ownership;
  /** Gives up. */
  readonly signal: AbortSignal;
  readonly emit: (event: ControllerEvent) => void;
}

const GROUP = 'hand-back';
const AT_ONCE = 16;
const ROUND_MS = 1000;

/**
 * Does what mode `off` does, with no source and no loop, and resolves to those that are not done when it gives up. It
 * claims all the loops as one group, so it writes only once no copy runs any of them, and none can start meanwhile.
 */
export async function handBack(holders: readonly Holder[], options: HandBackOptions): Promise<Holder[]> {
  const { ownership, signal, emit } = options;
  const clock = systemClock;
  const left = new Set(holders.filter(({ backend }) => backend.release && !backend.perCopy));
  if (left.size === 0) return [];

  const loops = [...new Set([...left].map(({ kind, name }) => `${kind}/${name}`))];
  const leaving = new AbortController();
  let isStarted = false;
  const owns = (): boolean => !signal.aborted && (!ownership || (isStarted && ownership.owns(GROUP)));
  const handedOver = ownership?.run({
    ...{ clock, signal: leaving.signal, groups: () => [GROUP], loopsOf: () => loops },
    start: () => void (isStarted = true),
    stop: () => Promise.resolve(void (isStarted = false)),
    emit: (notice) => emit({ time: clock.now(), ...notice }),
  });

  async function step(holder: Holder): Promise<void> {
    const { kind, name, backend } = holder;
    const say: LoopRuntime['emit'] = (notice) => emit({ time: clock.now(), ...notice, [kind]: name });
    try {
      if (await release(backend, { owns, emit: say })) left.delete(holder);
    } catch (thrown) {
      const error = toPrescaleError(thrown);
      // What has been deleted holds nothing.
      if (error.code === 'not-found') left.delete(holder);
      if (error.code !== 'aborted') say(failure('write-failed', 'Could not hand control back', error));
    }
  }

  while (left.size > 0 && !signal.aborted) {
    const queue = owns() ? [...left] : [];
    const work = async (): Promise<void> => {
      for (let holder = queue.shift(); holder; holder = queue.shift()) await step(holder);
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    if (left.size > 0) await new Promise<void>((resolve) => clock.after(ROUND_MS, resolve));
  }
  leaving.abort();
  await handedOver;
  return [...left];
}

/** Resolves to whether there is no more to do. */
async function release(backend: Backend, runtime: Pick<LoopRuntime, 'owns' | 'emit'>): Promise<boolean> {
  const calls = createCalls(createFrame({ now: systemClock.now(), runtime: { ...runtime, clock: systemClock } }));
  const before = await calls.run((context) => backend.observe(context));
  if (before.mode === 'paused' || before.mode === 'shadow') {
    const message = `Its target asks for mode ${before.mode}, so it stays at ${before.requested}`;
    runtime.emit({ level: 'warning', code: 'not-handed-back', message });
    return true;
  }
  await calls.run((context) => backend.release!(context));
  const after = await calls.run((context) => backend.observe(context));
  // One more round after a change, as a backend removes its records only once it has seen the floor back.
  if (isRaised(after) || after.requested !== before.requested) return false;
  runtime.emit({ level: 'info', code: 'handed-back', message: `Control is handed back, at ${after.requested}` });
  return true;
}

const isRaised = ({ isFloor, requested, min = 0 }: Capacity): boolean => isFloor === true && requested > min;
