import { map } from 'rxjs';
import type { Stage } from '../frame/frame.js';
import type { Terms } from '../ledger/account.js';
import { Books } from '../ledger/books.js';
import { isOnPaper } from './shadow.js';

/** Adds the `ledger` to the frame. It comes last, and no decision depends on it. */
export function keepLedger(terms: Terms): Stage {
  return map((frame) => {
    const books = Books.of(frame);
    // A decision that was made on paper is not carried out, even if the mode has changed since.
    books.keep(frame, isOnPaper(frame) ? 'shadow' : frame.runtime.mode(), terms);
    return { ...frame, ledger: books.ledger };
  });
}
