import type { ClientRequest } from 'node:http';
import type { KubeConfig } from '@kubernetes/client-node';
import { type Context, PrescaleError, SECOND_MS } from '@prescale/core';
import { REPLY_BYTES } from '../../shared/bounded-reply.js';
import { exchangeFailure } from '../../shared/send-request.js';
import { acceptOf, type Collection, describe, pathOf } from './api.js';
import { connect, serverOf } from './connection.js';
import { loadLibrary } from './library.js';
import type { KubeConfigLike } from './options.js';
import { Refusal } from './refusal.js';

export interface Watcher {
  /** The server has accepted the watch. */
  opened(): void;
  /** `type` is `ADDED`, `MODIFIED`, `DELETED` or `BOOKMARK`. */
  saw(type: string, object: unknown): void;
}

const OPENING_MS = 10 * SECOND_MS;
// The server sends a bookmark about once a minute. Past that, only a new watch tells quiet from dead.
const LONGEST_SILENCE_MS = 65 * SECOND_MS;

/**
 * One watch, which does not keep the process alive. It resolves when the server ends it or it has long been silent,
 * and rejects if it is refused, broken or aborted.
 */
export async function watchOnce(
  config: KubeConfigLike,
  collection: Collection,
  query: Record<string, string>,
  watcher: Watcher,
  context: Context,
): Promise<void> {
  const action = `watch ${describe(collection)}`;
  const server = serverOf(config);
  const { Watch } = await loadLibrary();
  const ending = new AbortController();
  let failure: unknown;
  let request: ClientRequest | undefined;
  function end(error?: unknown): void {
    if (!ending.signal.aborted) failure = error;
    ending.abort(error);
    request?.destroy();
  }
  const ended = new Promise((resolve) => ending.signal.addEventListener('abort', resolve));
  const abort = () => end(context.signal.reason);
  context.signal.addEventListener('abort', abort);
  let timer = setTimeout(() => end(new PrescaleError('timeout', `Could not ${action} in time`)), OPENING_MS).unref();

  function inspect(sent: ClientRequest): void {
    request = sent;
    if (ending.signal.aborted) sent.destroy();
    sent.once('socket', (socket) => socket.unref());
    sent.once('response', (response) => {
      const { statusCode: status = 0, headers } = response;
      if (status !== 200) return end(new Refusal(action, { status, headers }, context.now));
      if (!headers['content-type']?.includes('json') || headers['content-encoding']) {
        return end(new PrescaleError('invalid-response', `Could not ${action}: the answer is no stream of events`));
      }
      clearTimeout(timer);
      timer = setTimeout(end, LONGEST_SILENCE_MS).unref();
      let unended = 0;
      response.on('error', end).on('data', (chunk: Buffer) => {
        unended = chunk.includes('\n') ? 0 : unended + chunk.length;
        if (unended > REPLY_BYTES) end(new PrescaleError('invalid-response', `Could not ${action}: an endless event`));
      });
      watcher.opened();
    });
  }

  function take(type: string, object: Record<string, unknown>): void {
    if (ending.signal.aborted) return;
    timer.refresh();
    try {
      if (type !== 'ERROR') return watcher.saw(type, object);
      end(new Refusal(action, { status: Number(object.code), headers: {} }, context.now));
    } catch {
      // The client would swallow this, and the event would be missed.
      end(new PrescaleError('invalid-response', `Could not ${action}: an event is not a Kubernetes object`));
    }
  }

  try {
    context.signal.throwIfAborted();
    const connection = await connect(config, 'watches', ending.signal);
    const headers = { Accept: acceptOf(collection), 'Accept-Encoding': 'identity' };
    const applyToFetchOptions = () => Promise.resolve({ agent: connection.agent(inspect), headers });
    const watch = new Watch({ getCurrentCluster: () => ({ server }), applyToFetchOptions } as unknown as KubeConfig);
    const search = { ...query, allowWatchBookmarks: true };
    watch.watch(pathOf(collection), search, take, (error) => end(error ?? undefined)).catch(end);
    await ended;
  } catch (error) {
    end(error);
  } finally {
    clearTimeout(timer);
    context.signal.removeEventListener('abort', abort);
  }
  if (failure) throw exchangeFailure(`Kubernetes at ${new URL(server).origin}`, failure, context);
}
