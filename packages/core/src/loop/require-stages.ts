import { isObservable, NEVER } from 'rxjs';
import { toPrescaleError } from '../errors.js';
import type { Stage } from '../frame/frame.js';
import { optionError } from '../options/check-options.js';

const CALL_IT = 'If it makes a stage, call it';
const WRAP_IT = "If it takes a frame, wrap it in stage() or RxJS's map()";

/** Checks that the list under `option` holds operators. */
export function requireStages(option: string, stages: readonly Stage[]): void {
  for (const [i, one] of stages.entries()) {
    const problem = whyNotAStage(one);
    if (problem) throw optionError([option, i], `must be an RxJS operator, such as stage() makes. ${problem}`);
  }
}

/** Nothing for an operator. It is applied to a stream of no frames, which runs nothing. */
export function whyNotAStage(one: unknown): string | undefined {
  if (typeof one !== 'function') return 'This is not a function';
  const it = one.name ? `The function ${one.name}` : 'This function';
  try {
    const result: unknown = (one as Stage)(NEVER);
    if (isObservable(result)) return undefined;
    if (typeof result === 'function') return `${it} makes one: call it`;
    // Unheard, the rejection of an async function would end the process.
    if (result instanceof Promise) result.catch(() => {});
    return `${it} returns no Observable. ${WRAP_IT}`;
  } catch (thrown) {
    return `${it} threw when given a stream (${toPrescaleError(thrown).message}). ${CALL_IT}. ${WRAP_IT}`;
  }
}
