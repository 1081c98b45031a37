import { filter } from 'rxjs';
import type { LoopEvent, Notice } from '../contracts/context.js';
import { toPrescaleError } from '../errors.js';
import { createCalls } from '../frame/calls.js';
import { createFrame, type LoopRuntime } from '../frame/frame.js';
import type { ControllerLoop } from './create-group.js';
import { withoutRepeats } from './events.js';

/** Of the events that are no trouble, those that a target's owners would ask about. */
const WORTH_SHOWING = ['scaled', 'mode-changed', 'node-retired'];
const MOST_WAITING = 10;

/** Has a backend show its loop's events on the target, one at a time and in the background. `shadow` writes none. */
export function recordEvents(loop: ControllerLoop, runtime: Pick<LoopRuntime, 'clock' | 'owns' | 'emit'>): void {
  const { backend } = loop;
  if (!backend.recordEvent) return;
  let queue = Promise.resolve();
  let waiting = 0;

  async function record(event: LoopEvent): Promise<void> {
    try {
      await createCalls(createFrame({ now: event.time, runtime })).run((context) =>
        backend.recordEvent!(event, context),
      );
    } catch (thrown) {
      runtime.emit(notRecorded(thrown));
    }
    waiting--;
  }

  loop.events$
    .pipe(
      filter(({ level, code }) => loop.mode !== 'shadow' && (level !== 'info' || WORTH_SHOWING.includes(code))),
      withoutRepeats(),
      // They are all on `events$` too, so a target that is slow to take them may miss some.
      filter(() => waiting < MOST_WAITING),
    )
    .subscribe((event) => {
      waiting++;
      queue = queue.then(() => record(event));
    });
}

function notRecorded(thrown: unknown): Notice {
  const { code, message } = toPrescaleError(thrown);
  const words = `Could not show an event on the target: ${message}`;
  return { level: 'warning', code: 'event-not-recorded', message: words, data: { error: code } };
}
