import { describe, expect, it } from 'vitest';
import { tempFile } from '../cli.fixture.js';
import { readYaml } from './yaml-file.js';

const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');
const read = (text) => readYaml(tempFile('file.yaml', text));

describe('a large YAML file', () => {
  const KEYS = lines(40_000, (i) => `k${i}: 1`);

  it('may have 40,000 keys, of which none comes twice', async () => {
    expect(Object.keys((await read(KEYS)).data)).toHaveLength(40_000);
    await expect(read(`${KEYS}"k7": 2\n`)).rejects.toThrow('line 40001: a key is given twice');
  });

  it.each([
    [`a: 1\nb: ${'['.repeat(200_000)}`, 'line 2: it nests over 100 levels deep'],
    ['{a: '.repeat(50_000), 'it nests over 100 levels deep'],
    ['- '.repeat(100_000), 'it nests over 100 levels deep'],
    [']'.repeat(200_000), 'brackets are closed that were never opened'],
    [`a: &a 1\nb:\n${lines(20_000, () => '- *a')}`, 'it has over 20,000 anchors and aliases'],
    [`a: &a ${'x'.repeat(99_999)}\n${lines(999, (i) => `b${i}: *a`)}`, 'its aliases repeat too much'],
    [`z: &z 1\n${lines(3000, (i) => `a${i}: &a${i} [*z]`)}`, 'its aliases repeat too much'],
  ])('is refused before it is costly (%#)', async (text, why) => {
    await expect(read(text)).rejects.toThrow(why);
  });
});
