import type { IncomingMessage } from 'node:http';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { PrescaleError } from '@prescale/core';

const MIB = 2 ** 20;
// A page of 500 large pods, or of 20,000 points, takes under half of this.
const REPLY_MIB = 32;
// 5,000 nodes, the most that Kubernetes supports, take about 80 MiB.
const LIST_MIB = 128;
const MOST_PAGES = 1000;

/** The most that one reply may hold. */
export const REPLY_BYTES = REPLY_MIB * MIB;

const DECODERS = new Map<string | undefined, () => Transform>([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** What a service may still send in answer to one question, which may take several pages. */
export interface ReplyBudget {
  /** The text of the next reply. At the first byte past a limit, it hangs up and rejects. */
  read(response: IncomingMessage): Promise<string>;
}

/** Sizes are those after decompression. `listMib` is for a caller that does not keep the pages. */
export function replyBudget(service: string, listMib = LIST_MIB): ReplyBudget {
  let pages = 0;
  let earlierBytes = 0;

  function check(bytes: number): void {
    const past = (what: string) => new PrescaleError('invalid-response', `${service} sent ${what}`);
    if (bytes > REPLY_BYTES) throw past(`a reply over the limit of ${REPLY_MIB} MiB`);
    if (earlierBytes + bytes > listMib * MIB) throw past(`a list over the limit of ${listMib} MiB`);
    if (pages > MOST_PAGES) throw past(`a list over the limit of ${MOST_PAGES} pages`);
  }

  return {
    async read(response) {
      const chunks: Buffer[] = [];
      let bytes = 0;
      pages++;
      try {
        check(Number(response.headers['content-length'] ?? 0));
        for await (const chunk of decoded(response) as AsyncIterable<Buffer>) {
          check((bytes += chunk.length));
          chunks.push(chunk);
        }
      } catch (error) {
        response.destroy();
        throw error;
      }
      earlierBytes += bytes;
      return Buffer.concat(chunks).toString();
    },
  };
}

function decoded(response: IncomingMessage): Readable {
  const decoder = DECODERS.get(response.headers['content-encoding']?.toLowerCase());
  // A failure of either stream reaches whoever reads the last.
  return decoder ? pipeline(response, decoder(), () => {}) : response;
}
