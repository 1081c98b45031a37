import { systemClock } from '@prescale/core';
import type { Io } from '../io.js';

/** One line on a terminal that shows how far long work has come. Elsewhere it shows nothing. */
interface Progress {
  /** `share` is from 0 to 1. Without it, only the label is shown. */
  show(label: string, share?: number): void;
  /** Before anything else is printed. */
  clear(): void;
}

const WIDTH = 30;
/** Work that is over by then needs no bar. */
const FIRST_AFTER_MS = 500;
const REDRAW_MS = 100;
const CLEAR_LINE = '\r\u001b[K';

export function createProgress(io: Pick<Io, 'err' | 'isInteractive'>, now = (): number => systemClock.now()): Progress {
  let dueAt = now() + FIRST_AFTER_MS;
  let isShown = false;
  return {
    show(label, share) {
      if (!io.isInteractive || now() < dueAt) return;
      [dueAt, isShown] = [now() + REDRAW_MS, true];
      io.err(`${CLEAR_LINE}${label}${share === undefined ? '' : ` ${bar(Math.min(1, share))}`}`);
    },
    clear() {
      if (isShown) io.err(CLEAR_LINE);
      isShown = false;
    },
  };
}

function bar(share: number): string {
  return `[${'#'.repeat(Math.round(share * WIDTH)).padEnd(WIDTH, '.')}] ${Math.floor(100 * share)}%`;
}
