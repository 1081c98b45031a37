import { PrescaleError, toPrescaleError } from '../errors.js';

/** The answer of a host's election, or what is wrong with it. Only `true` lets a copy act. */
export function askOwns(owns: () => unknown): boolean | PrescaleError {
  try {
    const answer = owns();
    if (typeof answer === 'boolean') return answer;
    if (!(answer instanceof Promise))
      return new PrescaleError('invalid-response', `owns must return true or false, not ${typeof answer}`);
    // Unheard, its rejection would end the process.
    answer.catch(() => {});
    const fix = "Keep your election's last answer in a variable, and return that";
    return new PrescaleError('invalid-response', `owns must return true or false, not a promise. ${fix}`);
  } catch (thrown) {
    return toPrescaleError(thrown);
  }
}
