import type { History } from '../contracts/predictor.js';
import type { Doubt } from '../frame/doubt.js';
import type { Frame } from '../frame/frame.js';
import type { Reading } from '../history/read-source.js';
import { learnedOf } from '../history/recording.js';
import { countingMs } from './counter.js';
import { counter } from './doubts.js';
import type { Era } from './era.js';
import type { SavedScreen, Terms } from './screen-state.js';
import { Screen } from './screen.js';

/** What is believed of one source at this tick. */
export interface Belief {
  history: Omit<History, 'sides'>;
  doubt: Doubt | undefined;
  /** The newest lasting change of scale, if there has been one. */
  era: Era | undefined;
}

/** Judges a reading, after any history that came with it. It yields after every few milliseconds of work. */
export function* screenReading(name: string, reading: Reading, terms: Terms, frame: Frame): Generator<void, Belief> {
  const { sample, recording } = reading;
  const { ring, stepMs } = recording;
  const screen = frame.memory.open(`belief/${name}`, (saved) => new Screen(recording, terms, saved as SavedScreen));
  screen.terms = terms;
  const isRecorded = 'value' in sample && sample.partial === undefined;
  yield* screen.catchUp(isRecorded ? Math.floor(sample.time / stepMs) : ring.last + 1);
  const doubt =
    'value' in sample ? screen.judge(isRecorded ? { ...sample, value: learnedOf(sample) } : sample) : undefined;

  // A counter that is missing, or has just restarted, must still not be forecast.
  const mayCount = !terms.swings && (screen.highest > terms.plausible || ring.at(ring.last) > terms.plausible);
  const forMs = mayCount && countingMs({ at: ring.at, stepMs, first: ring.first, last: ring.last }, terms.plausible);
  return { history: screen.history, doubt: forMs ? counter(forMs) : doubt, era: screen.era };
}
