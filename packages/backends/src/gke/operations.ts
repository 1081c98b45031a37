import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, isPrescaleError, PrescaleError, SECOND_MS } from '@prescale/core';
import type { GoogleRequest } from '../google/client.js';
import { noAnswer } from '../shared/failures.js';
import type { Container } from './container.js';
import { codeOfFailure } from './refusals.js';

interface Operation {
  readonly name?: string;
  readonly status?: string;
  readonly error?: { code?: number; message?: string };
  readonly statusMessage?: string;
  readonly detail?: string;
  readonly nodepoolConditions?: readonly object[];
  readonly clusterConditions?: readonly object[];
}

/** A write that GKE has accepted, with the minimum or the size that it leads to, in nodes over all zones. */
export interface Order {
  readonly sets: 'floor' | 'size';
  readonly count: number;
  /** The pool shows it. An operation goes on until its nodes are up, for half an hour in a stockout. */
  hasLanded?: boolean;
}

/** Sends writes to GKE, and follows their operations. All are absolute, so one whose answer is lost is sent again. */
export interface Operations {
  send(request: GoogleRequest, order: Order, context: Context): Promise<void>;
  /** Looks once at each open operation, and reports those that failed. */
  follow(context: Context): Promise<{ open: readonly Order[]; failure?: PrescaleError }>;
  /** Resolves to whether every change of the floor is over within `waitMs`, and rejects if one fails. */
  awaitFloor(waitMs: number, context: Context): Promise<boolean>;
}

export const OPERATION_CODES = { failed: 'gke-operation-failed', unread: 'gke-operation-unread' } as const;

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2 * SECOND_MS;

export function createOperations({ client, scope }: Container): Operations {
  const open = new Map<string, Order>();

  function find(name: string, context: Context): Promise<Operation> {
    const path = `${scope}/operations/${encodeURIComponent(name)}`;
    return client.send<Operation>({ path }, context).catch((error: unknown) => {
      // Finished operations are kept only for a while.
      if (isPrescaleError(error, 'not-found')) return { status: 'DONE' };
      throw error;
    });
  }

  async function look(name: string, context: Context): Promise<PrescaleError | undefined> {
    const operation = await find(name, context);
    if (operation.status !== 'DONE') return undefined;
    open.delete(name);
    return failureOf(name, operation);
  }

  return {
    async send(request, order, context) {
      const operation = await client.send<Operation>(request, context);
      if (!operation.name) throw new PrescaleError('invalid-response', 'GKE answered a write with no operation');
      if (operation.status !== 'DONE') return void open.set(operation.name, order);
      const failure = failureOf(operation.name, operation);
      if (failure) throw failure;
    },

    async follow(context) {
      let failure: PrescaleError | undefined;
      for (const name of [...open.keys()]) {
        const error = await look(name, context);
        if (!error) continue;
        failure = error;
        const data = { operation: name, error: error.code };
        context.emit({ level: 'error', code: OPERATION_CODES.failed, message: error.message, data });
      }
      return { open: [...open.values()], failure };
    },

    async awaitFloor(waitMs, context) {
      const { signal } = context;
      const names = () => [...open].filter(([, { sets }]) => sets === 'floor').map(([name]) => name);
      let [leftMs, pauseMs] = [waitMs, FIRST_PAUSE_MS];
      while (leftMs > 0 && names().length > 0) {
        await sleep(Math.min(pauseMs, leftMs), undefined, { signal }).catch((error: unknown) => {
          throw noAnswer('GKE', error, signal);
        });
        [leftMs, pauseMs] = [leftMs - pauseMs, Math.min(2 * pauseMs, LONGEST_PAUSE_MS)];
        for (const name of names()) {
          const failure = await look(name, context);
          if (failure) throw failure;
        }
      }
      return names().length === 0;
    },
  };
}

function failureOf(name: string, operation: Operation): PrescaleError | undefined {
  const { error, statusMessage, detail, nodepoolConditions, clusterConditions } = operation;
  const message = error?.message || statusMessage;
  if (!message && !error?.code) return undefined;
  // The cause may be named in any one of these.
  const words = JSON.stringify([message, detail, nodepoolConditions, clusterConditions]);
  return new PrescaleError(
    codeOfFailure(words, error?.code),
    `The operation ${name} failed: ${message ?? detail ?? 'no reason given'}`,
  );
}
