import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { createScope } from '../../../../test/programs/process.fixture.js';
import { readOptionFile } from './options.js';

it('trims a file, and refuses one that is empty or absent without quoting its path', async () => {
  const { folder, stop } = createScope();
  onTestFinished(stop);
  const path = join(folder, 'ca.pem');
  await expect(readOptionFile(['caFile'], path)).rejects.toThrow(/^caFile could not be read \(ENOENT\)$/);
  writeFileSync(path, '\n');
  await expect(readOptionFile(['caFile'], path)).rejects.toThrow(/^caFile names an empty file$/);
  writeFileSync(path, 'text\n');
  expect(await readOptionFile(['caFile'], path)).toBe('text');
});
