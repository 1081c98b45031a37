import { expect, it } from 'vitest';
import { loadClient } from './load-client.js';

it('gives the install command for a client that is not installed', async () => {
  const name = 'a-client-that-is-not-installed';
  await expect(loadClient(`${name}@3`, () => import(name))).rejects.toMatchObject({
    code: 'missing-dependency',
    message: expect.stringContaining(`npm install ${name}@3`),
  });
});
