import { type Clock, isPrescaleError, MINUTE_MS, PrescaleError, toPrescaleError } from '@prescale/core';
import type { OwnershipHost } from '@prescale/core';
import { type Api, retryOnConflict } from '../client/api.js';
import { type Group, Holdings } from './holdings.js';
import { NOTICES } from './notices.js';
import { type Call, recordsIn } from './records.js';
import { createRoll } from './roll.js';
import { playRound, type Self } from './round.js';
import { timingOf } from './timing.js';

/** The options of one run, with the defaults filled in, and its inputs from the machine. */
export interface Terms {
  readonly api: Api;
  readonly namespace: string;
  readonly name: string;
  readonly id: string;
  readonly identity: string;
  readonly durationMs: number;
  readonly monotonic: () => number;
}

/** A failure that lasts is said again this often. */
const REMINDER_MS = 5 * MINUTE_MS;
/** More in a row are a failure, and are no longer retried in haste. */
const MOST_CONFLICTS = 10;

/** Plays rounds until the host's signal is aborted and its groups have stopped, and then leaves the table. */
export function takePart(terms: Terms, host: OwnershipHost): { holdings: Holdings; run: () => Promise<void> } {
  const { api, namespace, name, id, identity, durationMs, monotonic } = terms;
  const { clock, signal, emit } = host;
  const timing = timingOf(durationMs);
  let wake = (): void => {};
  const holdings = new Holdings(host, timing.validMs, () => wake());
  const records = recordsIn(api, namespace, name, callsWithin(timing.timeoutMs, host));
  const roll = createRoll(records, durationMs, monotonic, emit);
  const clocks = { monotonic, wall: () => clock.now() };
  const self: Self = { id, identity, timing, clocks, records, holdings, roll, emit };
  let failure: { readonly code: string; readonly saidAt: number } | undefined;
  let conflicts = 0;
  let blockedRounds = 0;

  /** Resolves to how long to wait. */
  async function play(): Promise<number> {
    try {
      noteBlocked(await playRound(self, () => signal.aborted));
      if (failure) emit(NOTICES.recovered());
      [failure, conflicts] = [undefined, 0];
      return timing.roundMs;
    } catch (thrown) {
      // Another copy wrote first, as one does whenever two have the same news.
      if (isPrescaleError(thrown, 'conflict') && ++conflicts <= MOST_CONFLICTS) return timing.roundMs / 10;
      const error = toPrescaleError(thrown);
      if (failure?.code !== error.code || monotonic() - failure.saidAt >= REMINDER_MS) {
        failure = { code: error.code, saidAt: monotonic() };
        emit(NOTICES.failed(error));
      }
      return timing.roundMs;
    }
  }

  // In a handover a group is blocked too, while the other copy saves it, so only a long wait is news.
  function noteBlocked(blocked: readonly Group[]): void {
    blockedRounds = blocked.length > 0 ? blockedRounds + 1 : 0;
    if (blockedRounds === Math.ceil(MINUTE_MS / timing.roundMs)) emit(NOTICES.blocked(blocked));
  }

  function stopWhatIsLost(): void {
    if (holdings.takeLapse()) {
      roll.startOver();
      emit(NOTICES.lapsed());
    }
    holdings.stopUnless(() => !signal.aborted);
  }

  async function run(): Promise<void> {
    if (signal.aborted) return;
    const onAbort = (): void => (stopWhatIsLost(), wake());
    signal.addEventListener('abort', onAbort, { once: true });
    // Renewals go on while the last snapshots are saved, however long that takes.
    while (!signal.aborted || holdings.groups.length > 0) {
      const woken = new Promise<void>((resolve) => (wake = resolve));
      stopWhatIsLost();
      const waitMs = await play();
      stopWhatIsLost();
      await sleep(clock, waitMs, woken);
    }
    await leave(self).catch((error: unknown) => emit(NOTICES.notHandedOver(toPrescaleError(error))));
  }

  return { holdings, run };
}

async function leave({ id, records }: Self): Promise<void> {
  await retryOnConflict(async () => {
    const { table } = await records.read();
    const rest = new Map(table?.assignment);
    if (table && rest.delete(id)) await records.write(table, rest, table.isSettled);
  });
  await records.remove(id);
}

function callsWithin(timeoutMs: number, { clock, emit }: OwnershipHost): Call {
  return (request) => {
    const deadline = new AbortController();
    const cancel = clock.after(timeoutMs, () => deadline.abort(new PrescaleError('timeout', 'no answer in time')));
    return request({ now: clock.now(), signal: deadline.signal, emit }).finally(cancel);
  };
}

function sleep(clock: Clock, ms: number, woken: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const cancel = clock.after(ms, resolve);
    void woken.then(cancel).then(resolve);
  });
}
