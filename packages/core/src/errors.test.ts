import { expect, it } from 'vitest';
import { toPrescaleError } from './index.js';

const causedBy = (message, cause) => new Error(message, { cause });

it.each([
  [causedBy('fetch failed', { code: 'ECONNREFUSED', message: 'a secret' }), 'fetch failed (ECONNREFUSED)'],
  [causedBy('connect ECONNREFUSED', { code: 'ECONNREFUSED' }), 'connect ECONNREFUSED'],
  [causedBy('refused', { code: 'the token abc' }), 'refused'],
  [causedBy('refused', null), 'refused'],
  ['plain text', 'plain text'],
  [null, 'no reason given'],
])('gives a code and a reason to anything that is thrown: %#', (thrown, message) => {
  expect(toPrescaleError(thrown)).toMatchObject({ code: 'unexpected', message });
});
