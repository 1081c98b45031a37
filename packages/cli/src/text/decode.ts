import { pipeline } from 'node:stream';
import { decodeBuffer, DecodeStream } from 'encoding-sniffer';

// Three bytes hold a byte-order mark, and are too few for the library to look for HTML's declarations.
const OPTIONS = { defaultEncoding: 'utf-8', maxBytes: 3 };

/** A file's text: UTF-8, or UTF-16 with its mark. */
export const decodeText = (bytes: Uint8Array): string => decodeBuffer(Buffer.from(bytes), OPTIONS);

/** The same as a stream, which fails as its source does. */
export const decodeStream = (bytes: AsyncIterable<Uint8Array>): AsyncIterable<string> =>
  pipeline(bytes, new DecodeStream(OPTIONS), () => {});
