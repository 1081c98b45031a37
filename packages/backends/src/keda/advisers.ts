import { type Clock, type Context, type LoopRuntime, SECOND_MS } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import type { ControllerLoop } from '@prescale/core/controller';
import { type StandingWarning, standingWarning } from '../shared/standing-warning.js';
import { type Advice, advise } from './advice.js';
import { type Answer, decided, handedBack, paused, standsAside, withoutFall } from './answer.js';
import type { ServeKedaOptions } from './options.js';
import { successorIn } from './scaled-object.js';
import { isServed, type Served } from './trigger.js';

/** The answers of a controller's `keda` workloads, whichever those are after an update. */
export interface Advisers {
  has(workload: string): boolean;
  /** `asker` is the name of the ScaledObject. It never rejects, and gives `undefined` if there is no such workload. */
  ask(workload: string, asker: string | undefined): Promise<Answer | undefined>;
  /** Calls `listener` after each tick of a workload, until the function that it returns is called. */
  watch(workload: string, listener: () => void): () => void;
  stop(): void;
}

type Adviser = ControllerLoop & { backend: Served };

// KEDA gives up a request after three seconds by default.
const LOOK_TIMEOUT_MS = 2 * SECOND_MS;

const HELD =
  'KEDA is kept from scaling down, as no other trigger is known to take over. Give the backend the namespace and ' +
  "name of a ScaledObject that has one and no scalingModifiers, or remove prescale's trigger";

export function followController(controller: ServeKedaOptions['controller'], clock: Clock): Advisers {
  const latest = new WeakMap<ControllerLoop, { advice: Advice; runtime: LoopRuntime; warnHeld: StandingWarning }>();
  const listeners = new Map<() => void, string>();

  const subscription = controller.frames$.subscribe(({ loop, frame }) => {
    if (!isAdviser(loop)) return;
    const { advice: before, warnHeld = standingWarning('keda-held') } = latest.get(loop) ?? {};
    const advice = advise(before, frame, loop.backend.kedaTrigger, resolveSizing(loop.sizing!));
    // KEDA is no longer told the count, so it must not be expected to follow it.
    if (frame.runtime.mode() === 'shadow') void loop.backend.release();
    latest.set(loop, { advice, runtime: frame.runtime, warnHeld });
    for (const [listener, workload] of listeners) if (workload === loop.name) listener();
  });

  const find = (workload: string) => controller.loops.filter(({ name }) => name === workload).find(isAdviser);
  const modeOf = (loop: Adviser | undefined) => loop && (latest.get(loop)?.runtime.mode() ?? loop.mode);

  async function answerFor(loop: Adviser, asker: string | undefined): Promise<Answer> {
    const { advice, runtime, warnHeld } = latest.get(loop) ?? {};
    const [mode, now] = [modeOf(loop), clock.now()];
    const own = decided(advice, now);
    if (mode === 'active' && !('problem' in own)) return own;

    const context: Context = { now, signal: AbortSignal.timeout(LOOK_TIMEOUT_MS), emit: runtime?.emit ?? (() => {}) };
    const view = await loop.backend.kedaTrigger.look(asker, context);
    const isAside = (workload: string) => workload === loop.name || standsAside(modeOf(find(workload)));
    const successor = view?.object && successorIn(view.object, isAside);
    warnHeld?.(standsAside(mode) && !successor ? HELD : undefined, context);
    if (standsAside(mode)) return withoutFall(handedBack(successor, view), advice, view);
    return withoutFall(mode === 'paused' ? paused(advice, successor, view) : own, advice, view);
  }

  return {
    has: (workload) => find(workload) !== undefined,
    async ask(workload, asker) {
      const loop = find(workload);
      return loop && answerFor(loop, asker);
    },
    watch(workload, listener) {
      listeners.set(listener, workload);
      return () => void listeners.delete(listener);
    },
    stop: () => subscription.unsubscribe(),
  };
}

function isAdviser(loop: ControllerLoop): loop is Adviser {
  return loop.kind === 'workload' && isServed(loop.backend);
}
