import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { storeContract } from '@prescale/core/testing';
import { describe, it } from 'vitest';
import { fileStore } from './index.js';

async function start() {
  const parent = await mkdtemp(join(tmpdir(), 'prescale-'));
  const folder = join(parent, 'state');
  return { parent, folder, store: fileStore({ folder }) };
}

const hooks = {
  timeout: '100s',
  reopen: ({ folder }) => fileStore({ folder }),
  fail: { 'invalid-options': ({ folder }) => rename(folder, `${folder}.old`).then(() => writeFile(folder, '')) },
  dispose: ({ parent }) => rm(parent, { recursive: true }),
};

describe('fileStore keeps the contract of a store', () => {
  for (const { name, run } of storeContract(start, hooks)) it(name, run);
});
