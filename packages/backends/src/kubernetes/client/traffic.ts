import { setTimeout as sleep } from 'node:timers/promises';
import { PrescaleError, SECOND_MS } from '@prescale/core';
import { createGate, type Gate } from './gate.js';

/** For one backend or store, so that it cannot take all of the room. */
const EACH_AT_ONCE = 8;
const ALL_AT_ONCE = 32;
/** A request that takes longer makes room for another, so that even many which hang do not stop the rest. */
const SLOW_MS = 2 * SECOND_MS;
/** After one client is told to wait, the others wait too, but briefly: the limit may be on that one's objects alone. */
const LONGEST_SHARED_WAIT_MS = 2 * SECOND_MS;
/** A longer wait would use up the call's time, so the caller is told of it instead. */
const LONGEST_WAIT_MS = 5 * SECOND_MS;

/** What all of the process's clients of one API server share. */
const servers = new Map<string, { readonly gate: Gate; quietUntil: number }>();

/** Paces one client's requests. */
export interface Traffic {
  /** Runs `send` when it is this request's turn. */
  admit<T>(server: string, resource: string, signal: AbortSignal, send: () => Promise<T>): Promise<T>;
  /** Takes note of a 429's `Retry-After`. */
  holdBack(server: string, resource: string, waitMs: number): void;
}

/** An urgent client waits for no other, and obeys only what the server says to itself. */
export function createTraffic(isUrgent: boolean): Traffic {
  const gate = createGate(EACH_AT_ONCE);
  const heldUntil = new Map<string, number>();

  async function waitOut(resource: string, signal: AbortSignal): Promise<void> {
    const until = heldUntil.get(resource) ?? 0;
    const retryAfterMs = Math.ceil(until - performance.now());
    if (retryAfterMs <= LONGEST_WAIT_MS) return sleepUntil(until, signal);
    const message = `Kubernetes limits the requests for ${resource}, and has asked for a wait that is not over`;
    throw new PrescaleError('rate-limited', message, { retryAfterMs });
  }

  return {
    admit: (server, resource, signal, send) =>
      gate(signal, async () => {
        await waitOut(resource, signal);
        if (isUrgent) return send();
        const shared = sharedFor(server);
        return shared.gate(signal, () => sleepUntil(shared.quietUntil, signal).then(send));
      }),
    holdBack(server, resource, waitMs) {
      const [now, shared] = [performance.now(), sharedFor(server)];
      heldUntil.set(resource, now + waitMs);
      shared.quietUntil = Math.max(shared.quietUntil, now + Math.min(waitMs, LONGEST_SHARED_WAIT_MS));
    },
  };
}

function sharedFor(server: string) {
  if (!servers.has(server)) servers.set(server, { gate: createGate(ALL_AT_ONCE, SLOW_MS), quietUntil: 0 });
  return servers.get(server)!;
}

async function sleepUntil(time: number, signal: AbortSignal): Promise<void> {
  while (performance.now() < time) await sleep(time - performance.now(), undefined, { signal });
}
