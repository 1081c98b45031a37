import type { Clock, Mode } from '@prescale/core';
import { resolveSizing } from '@prescale/core/internal';
import type { Member } from '@prescale/core/controller';
import { type Advice, advise, type Answer, answer } from './advice.js';
import { isKeda, type KedaBackend } from './keda.js';
import type { KedaServerOptions } from './options.js';

/** The answers of a controller's `keda` workloads, whichever those are after an update. */
export interface Advisers {
  /** `undefined` if there is no such workload. */
  ask(workload: string): Answer | undefined;
  /** Calls `listener` after each tick of a workload, until the function that it returns is called. */
  watch(workload: string, listener: () => void): () => void;
  stop(): void;
}

export function followController(controller: KedaServerOptions['controller'], clock: Clock): Advisers {
  const latest = new WeakMap<Member, { advice: Advice; mode: () => Mode }>();
  const listeners = new Map<() => void, string>();

  const subscription = controller.frames$.subscribe(({ member, frame }) => {
    if (!isServed(member)) return;
    const advice = advise(latest.get(member)?.advice, frame, member.backend.kedaTrigger, resolveSizing(member.sizing!));
    // KEDA is no longer told the count, so it must not be expected to follow it.
    if (frame.runtime.mode() === 'shadow') void member.backend.release();
    latest.set(member, { advice, mode: frame.runtime.mode });
    for (const [listener, workload] of listeners) if (workload === member.name) listener();
  });

  return {
    ask(workload) {
      const member = controller.members.find(({ name }) => name === workload);
      if (!member || !isServed(member)) return undefined;
      const last = latest.get(member);
      return answer(last?.advice, last?.mode() ?? member.loop.mode, member.backend.kedaTrigger, clock.now());
    },
    watch(workload, listener) {
      listeners.set(listener, workload);
      return () => void listeners.delete(listener);
    },
    stop: () => subscription.unsubscribe(),
  };
}

function isServed(member: Member): member is Member & { backend: KedaBackend } {
  return member.kind === 'workload' && isKeda(member.backend);
}
