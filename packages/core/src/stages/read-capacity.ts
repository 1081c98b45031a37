import type { Backend, Capacity } from '../contracts/backend.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import { type Calls, failure } from '../frame/calls.js';
import type { Frame } from '../frame/frame.js';

/** The backend's capacity, or its failure, which has been reported. */
export async function readCapacity(backend: Backend, frame: Frame, calls: Calls): Promise<Capacity | PrescaleError> {
  try {
    return vet(await calls.run((context) => backend.observe(context)));
  } catch (thrown) {
    const error = toPrescaleError(thrown);
    frame.runtime.emit(failure('backend-failed', 'Could not read the capacity', error));
    return error;
  }
}

function vet(capacity: Capacity | undefined): Capacity {
  const { requested, desired, ready, starting, min = 0, max = 0, step = 1 } = capacity ?? {};
  const counts = { requested, desired, ready, starting, min, max, step };
  for (const name in counts) {
    const count = counts[name as keyof typeof counts];
    if (Number.isInteger(count) && count! >= (name === 'step' ? 1 : 0)) continue;
    throw new PrescaleError('invalid-response', `the backend gave ${count} for ${name}, which is not a count`);
  }
  return capacity!;
}
