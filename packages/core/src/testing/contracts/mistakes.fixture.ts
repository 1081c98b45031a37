import { expect, it } from 'vitest';

export const never = () => new Promise(() => {});

/** The message of each check that fails, by its name. */
async function failuresOf(checks) {
  const failures = {};
  for (const { name, run } of checks) await run().catch(({ message }) => (failures[name] = message));
  return failures;
}

/** Answers as a client of a system with faults does. `system.fault` is an error to throw, or `'hang'` after `answered`. */
export async function reach(system, signal) {
  signal?.throwIfAborted();
  if (system.fault === 'hang' && system.answered-- > 0) return;
  if (system.fault === 'hang') await new Promise((_, fail) => signal?.addEventListener('abort', fail));
  if (system.fault) throw system.fault;
}

/**
 * Holds a suite to its claims. `suiteOf(flaw, options)` gives its checks, with every hook, of a plugin with that flaw,
 * and `bareOf(flaw)` those with no hook. A mistake is `[name, flaw, part of a check's name, failure]`.
 */
export function itCatches({ suiteOf, bareOf }, mistakes) {
  const checkOf = (checks, part) => checks.find(({ name }) => name.includes(part));

  it('passes a correct plugin, with hooks and without', async () => {
    expect(await failuresOf([...suiteOf(), ...bareOf()])).toEqual({});
  });

  it.each(mistakes)('catches one that %s', async (_, flaw, part, failure) => {
    const timeout = failure.source.includes('waiting') ? '1s' : '100s';
    // What the required rig can catch, it must.
    const check = checkOf(bareOf(flaw, { timeout }), part) ?? checkOf(suiteOf(flaw, { timeout }), part);
    const [message = 'It passed'] = Object.values(await failuresOf([check]));
    expect(message.replace('\n', ' ')).toMatch(failure);
    expect(message).toMatch(/^[^\n]+\.\nFix: [^\n]+\.$/);
  });

  it('has no check that nothing fails', () => {
    const checks = suiteOf();
    const failed = new Set(mistakes.map(([, , part]) => checkOf(checks, part)));
    expect(checks.filter((check) => !failed.has(check)).map(({ name }) => name)).toEqual([]);
  });
}
