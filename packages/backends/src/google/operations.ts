import { randomUUID } from 'node:crypto';
import { type Context, isPrescaleError, PrescaleError } from '@prescale/core';
import type { BackendCode } from '../shared/codes.js';
import { mayHaveLanded } from '../shared/failures.js';
import type { GoogleRequest } from './client.js';
import { codeOfRefusal } from './errors.js';
import type { GroupCalls } from './group.js';
import type { Instance } from './instances.js';

interface Operation {
  readonly name: string;
  readonly status?: string;
  readonly httpErrorStatusCode?: number;
  readonly error?: { errors?: readonly { code?: string; message?: string }[] };
}

/** A write that may not show in the group yet. */
export interface Order {
  /** What `requested` will be once it does. */
  readonly requested?: number;
  /** The names of the instances that it deletes. */
  readonly deletes?: readonly string[];
  /** Its method takes no `requestId`, so only the group can show whether it landed. */
  readonly takesNoId?: boolean;
}

/** Sends writes, and follows their operations from one tick to the next. */
export interface Operations {
  /** Resolves once the write is accepted. */
  send(request: GoogleRequest, order: Order, context: Context): Promise<void>;
  /** Deletes instances for good. `requestedAfter` is told how many have been sent so far. */
  remove(instances: readonly Instance[], requestedAfter: (count: number) => number, context: Context): Promise<void>;
  /** Looks once at each open write, and reports those that failed. Resolves with the orders still under way. */
  follow(context: Context): Promise<{ open: readonly Order[]; failure?: PrescaleError }>;
}

interface Write {
  readonly key: string;
  readonly requestId: string;
  readonly order: Order;
  /** Absent while the answer is lost. */
  operation?: string;
  /** The answer is lost, and operations may not be listed. */
  isUntraceable?: boolean;
}

/** The codes by which a backend reports a write that failed, and one whose fate cannot be read. */
export interface OperationCodes {
  readonly failed: BackendCode<'error'>;
  readonly unread: BackendCode<'warning'>;
}

/** For one group of Compute Engine. */
export function createOperations(calls: GroupCalls, codes: OperationCodes): Operations {
  const { client, scope } = calls;
  const writes = new Set<Write>();
  const path = `${scope}/operations`;

  // Asking is safer than sending again: a host that was idle then may be busy now.
  async function findLost(write: Write, context: Context): Promise<Operation | undefined> {
    const query = { filter: `clientOperationId = "${write.requestId}"` };
    try {
      return (await client.list<Operation>({ path, query }, 'items', context))[0];
    } catch (error) {
      if (!isPrescaleError(error, 'permission-denied') && !isPrescaleError(error, 'not-found')) throw error;
      // Such a refusal lasts, and would stop all scaling. The group itself shows a write soon after it lands.
      write.isUntraceable = true;
      const message = `Cannot tell whether a write that got no answer has landed. ${error.message}`;
      context.emit({ level: 'warning', code: codes.unread, message, data: { error: error.code } });
      return undefined;
    }
  }

  async function find(write: Write, context: Context): Promise<Operation | undefined> {
    const { operation, isUntraceable } = write;
    if (operation === undefined) return isUntraceable ? undefined : findLost(write, context);
    return client.send<Operation>({ path: `${path}/${operation}` }, context).catch((error: unknown) => {
      // Finished operations are kept only for a while.
      if (isPrescaleError(error, 'not-found')) return { name: operation, status: 'DONE' };
      throw error;
    });
  }

  function record(write: Write, { name, status, error, httpErrorStatusCode = 500 }: Operation) {
    write.operation = name;
    if (status !== 'DONE') return undefined;
    writes.delete(write);
    const errors = error?.errors ?? [];
    if (errors.length === 0) return undefined;
    const reasons = errors.map(({ code }) => code);
    const words = `${errors[0]?.code}: ${errors[0]?.message}`;
    return new PrescaleError(codeOfRefusal(httpErrorStatusCode, reasons), `The operation ${name} failed. ${words}`);
  }

  async function send(request: GoogleRequest, order: Order, context: Context) {
    const key = JSON.stringify(request);
    const lost = [...writes].filter(({ operation }) => operation === undefined);
    // The same intent keeps its id, so that the server ignores it if the first copy turns up after all.
    const write = { key, order, requestId: lost.find((other) => other.key === key)?.requestId ?? randomUUID() };
    lost.forEach((other) => writes.delete(other));
    let operation: Operation;
    try {
      const query = { ...request.query, requestId: order.takesNoId ? undefined : write.requestId };
      operation = await client.send<Operation>({ ...request, query }, context);
    } catch (error) {
      if (mayHaveLanded(error) && !order.takesNoId) writes.add(write);
      throw error;
    }
    writes.add(write);
    const failure = record(write, operation);
    if (failure) throw failure;
  }

  return {
    send,

    async remove(instances, requestedAfter, context) {
      // A queued instance has no URL and is deleted by name, and no request may hold both names and URLs.
      const batches = [instances.filter((one) => !one.instance), instances.filter((one) => one.instance)];
      let count = 0;
      for (const batch of batches.filter(({ length }) => length > 0)) {
        count += batch.length;
        const order = { requested: requestedAfter(count), deletes: batch.map(({ name }) => name) };
        await send(calls.deleteInstances(batch), order, context);
      }
    },

    async follow(context) {
      let failure: PrescaleError | undefined;
      for (const write of [...writes]) {
        const operation = await find(write, context);
        const error = operation && record(write, operation);
        if (!error) continue;
        failure = error;
        const data = { operation: operation.name, error: error.code };
        context.emit({ level: 'error', code: codes.failed, message: error.message, data });
      }
      return { open: [...writes].filter(({ operation }) => operation).map(({ order }) => order), failure };
    },
  };
}
