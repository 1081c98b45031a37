import type { Socket } from 'node:net';

const MIB = 1024 * 1024;

/** All that the broker and the workers may send in one reading. A worker's answers hold its tasks' arguments. */
export const MOST_REPLY_MIB = 64;

/** The part of that for messages which are only looked into. A reading goes on without those beyond it. */
export const MOST_PEEKED_BYTES = 16 * MIB;

/** Drops the connection as soon as it has brought too much. `event` is the one by which its client reads it. */
export function limitReplies(socket: Socket, event: 'data' | 'readable', onExcess: () => void): void {
  socket.on(event, () => {
    if (socket.bytesRead <= MOST_REPLY_MIB * MIB) return;
    onExcess();
    socket.destroy();
  });
}
