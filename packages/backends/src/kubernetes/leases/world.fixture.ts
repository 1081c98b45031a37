import { type Clock, type Notice, PrescaleError } from '@prescale/core';
import { createVirtualClock } from '@prescale/core/testing';
import { createFakeApi, type Link, seeded } from '../fake-api.fixture.js';
import { takePart } from './take-part.js';

export const TABLE = 'prescale-assignment';

/** The loops of each group. */
export type Groups = Record<string, string[]>;

export const standalone = (count: number): Groups =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`workload/${i}`, [`workload/${i}`]]));

/** Copies with clocks of their own, and one API server, in virtual time. Two writers for a loop are a `clash`. */
export function createWorld(seed = 0) {
  const [time, server, random] = [createVirtualClock(), createFakeApi(), seeded(seed)];
  const copies = [];
  const clashes: string[] = [];
  const network = { isDown: false, loss: 0, slowestMs: 20, requests: 0 };

  function check() {
    const writers = new Map();
    for (const copy of copies) {
      for (const loop of copy.writesFor()) {
        if (writers.has(loop)) clashes.push(`${loop} at ${time.now()} ms`);
        writers.set(loop, copy);
      }
    }
  }

  function join(groups: Groups, { durationMs = 15_000, savingMs = 300 } = {}) {
    const stopper = new AbortController();
    const running = new Map<string, string[]>();
    const notices: Notice[] = [];
    const log: string[] = [];
    const state = {
      groups,
      wallOffset: random() * 1e12,
      standstill: 0,
      frozenUntil: 0,
      isDead: false,
      isCutOff: false,
    };
    const isAwake = () => !state.isDead && time.now() >= state.frozenUntil;
    const whenAwake = (callback: () => void) => {
      if (isAwake()) callback();
      else if (!state.isDead) time.after(state.frozenUntil - time.now(), () => whenAwake(callback));
    };
    const clock: Clock = {
      now: () => Math.floor(time.now() + state.wallOffset),
      pause: time.pause,
      after(ms, callback) {
        let isCancelled = false;
        const cancel = time.after(ms, () => whenAwake(() => isCancelled || callback()));
        return () => ((isCancelled = true), cancel());
      },
    };

    // A request that has timed out may still land.
    const link: Link = (_, apply, { signal }) =>
      new Promise((resolve, reject) => {
        network.requests++;
        signal.addEventListener('abort', () => reject(signal.reason));
        if (network.isDown || state.isCutOff) return reject(new PrescaleError('unavailable', 'refused'));
        const travel = (arrive) =>
          random() >= network.loss && time.after(1 + random() ** 8 * network.slowestMs, arrive);
        travel(() => {
          const answer = (async () => apply())();
          answer.catch(() => {});
          travel(() => whenAwake(() => answer.then(resolve, reject)));
        });
      });

    const terms = { namespace: 'ml', name: 'prescale', id: `prescale-copy-${copies.length}`, identity: 'the-same' };
    const monotonic = () => time.now() - state.standstill;
    const { holdings, run } = takePart(
      { ...terms, api: server.connect(link), durationMs, monotonic },
      {
        groups: () => Object.keys(state.groups),
        loopsOf: (group) => state.groups[group],
        start(group) {
          running.set(group, state.groups[group] ?? []);
          log.push(`start ${group}`);
          if (running.size < 50) check();
        },
        async stop(group) {
          await new Promise<void>((resolve) => clock.after(savingMs, resolve));
          log.push(`${holdings.owns(group) ? 'save' : 'drop'} ${group}`);
          running.delete(group);
        },
        clock,
        signal: stopper.signal,
        emit: (notice) => void notices.push(notice),
      },
    );

    const copy = {
      state,
      holdings,
      log,
      notices,
      codes: () => notices.map(({ code }) => code),
      hasEnded: false,
      /** After an update a controller runs a group's new loops too, and asks for each. */
      writesFor: () =>
        [...(isAwake() ? running : [])].flatMap(([group, loops]) =>
          [...new Set([...loops, ...(state.groups[group] ?? [])])].filter((loop) => holdings.owns(group, loop)),
        ),
      leave: () => whenAwake(() => stopper.abort()),
      kill: () => void (state.isDead = true),
      /** A suspended machine's monotonic clock stands still. */
      freeze(ms: number, isSuspended = false) {
        if (!isAwake()) return;
        state.frozenUntil = time.now() + ms;
        if (isSuspended) state.standstill += ms;
      },
      isAwake,
    };
    copies.push(copy);
    void run().then(() => (copy.hasEnded = true));
    return copy;
  }

  async function advance(ms: number) {
    for (let left = ms; left > 0; left -= 500) {
      await time.advance(Math.min(left, 500));
      check();
    }
  }
  return { server, network, random, copies, clashes, join, advance };
}
