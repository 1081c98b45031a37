import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { isPrescaleError } from '@prescale/core';
import { systemReason } from '../../input-errors.js';
import type { Job } from '../job.js';
import { LIMITS, megabytes } from '../limits.js';
import type { ReadingContext } from '../reading.js';
import { peek } from './peek.js';

export type Bytes = AsyncIterable<Uint8Array>;

/** The bytes of a file, or of standard input for `-`. `close` lets go of it, however far it was read. */
export function openBytes(job: Job, file: string, context: ReadingContext): { bytes: Bytes; close(): void } {
  let stream: Readable | undefined;
  async function* read(): AsyncGenerator<Uint8Array> {
    if (file === '-' && !context.stdin && process.stdin.isTTY) {
      throw job.refuse('it is a terminal. Pipe a file in, or give its name in place of -');
    }
    try {
      const size = file === '-' ? 0 : (await stat(file)).size;
      stream = file !== '-' ? createReadStream(file) : context.stdin ? Readable.from(context.stdin) : process.stdin;
      let done = 0;
      for await (const chunk of stream as Bytes) {
        done += chunk.length;
        context.progress?.(size > 0 ? done / size : undefined);
        yield chunk;
      }
    } catch (error) {
      throw job.refuse(`cannot be read: ${systemReason(error)}`);
    }
  }
  return { bytes: atMost(job, unpacked(job, read()), LIMITS.bytes, 'A file'), close: () => void stream?.destroy() };
}

async function* unpacked(job: Job, bytes: Bytes): Bytes {
  const [first, whole] = await peek(bytes, 2);
  if (Buffer.concat(first).toString('hex', 0, 2) !== '1f8b') return void (yield* whole);
  const gunzip = createGunzip({ chunkSize: 2 ** 16 });
  let size = 0;
  try {
    for await (const chunk of pipeline(whole, gunzip, () => {}) as Bytes) {
      // Up to 16 MB, any degree of packing is harmless.
      if ((size += chunk.length) > Math.max(2 ** 24, LIMITS.inflation * gunzip.bytesWritten)) {
        const found = `its gzip unpacks to over ${LIMITS.inflation} times its size, which no real history does`;
        throw job.refuse(`${found}. If this one does, unpack it first`);
      }
      yield chunk;
    }
  } catch (error) {
    throw isPrescaleError(error) ? error : job.refuse(`its gzip is damaged or cut short: ${(error as Error).message}`);
  }
}

/** Passes a stream on, up to a limit of size. `what` names the kind of file that the limit is for. */
export async function* atMost<T extends ArrayLike<unknown>>(
  job: Job,
  all: AsyncIterable<T>,
  most: number,
  what: string,
): AsyncGenerator<T> {
  let size = 0;
  for await (const piece of all) {
    if ((size += piece.length) > most) throw job.refuse(`it is too large. ${what} may have ${megabytes(most)}`);
    yield piece;
  }
}
