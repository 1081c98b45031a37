import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { createRandom } from '@prescale/core/simulate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { contextAt } from '../shared/context.fixture.js';
import { fileStore } from './index.js';

const BUILT = new URL('../../dist/file.js', import.meta.url).href;

function setUp() {
  const parent = mkdtempSync(join(tmpdir(), 'prescale-file-'));
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }));
  const folder = join(parent, 'deep', 'state');
  const store = fileStore({ folder });
  const save = (key, words, context = contextAt()) => store.save(key, Buffer.from(words), context);
  const load = async (key) => (await store.load(key, contextAt()))?.toString();
  return { parent, folder, store, save, load };
}

describe('fileStore', () => {
  it('makes nothing until the first save, and then only what is private', async () => {
    const { parent, folder, store, save, load } = setUp();
    expect(await load('llama')).toBeUndefined();
    expect(await store.check(contextAt())).toEqual([]);
    expect(readdirSync(parent)).toEqual([]);

    await save('llama', 'one');
    expect(await load('llama')).toBe('one');
    expect(statSync(folder).mode & 0o777).toBe(0o700);
    expect(statSync(join(folder, 'llama.snapshot')).mode & 0o777).toBe(0o600);
  });

  it('keeps any keys apart and inside the folder, also on a disk that ignores case and accents', async () => {
    const { parent, folder, save, load } = setUp();
    const long = 'x'.repeat(500);
    const keys = [
      'a',
      'A',
      'a.',
      'a ',
      'a/b',
      'a\\b',
      '../../up',
      '..',
      '',
      '\0',
      'con',
      'nul.a',
      `${long}1`,
      `${long}2`,
    ];
    keys.push('\u00e9', 'e\u0301', '\ud800', '\ud801');
    for (const [i, key] of keys.entries()) await save(key, `${i}`);
    expect(await Promise.all(keys.map(load))).toEqual(keys.map((_, i) => `${i}`));
    expect(readdirSync(parent)).toEqual(['deep']);
    expect(readdirSync(folder)).toHaveLength(keys.length);
    for (const name of readdirSync(folder)) expect(name).toMatch(/^(?!(con|nul)\.)[a-z\d][a-z\d.+_-]{1,120}$/);
  });

  it('lands saves in the order of their calls, and none that was given up', async () => {
    const { save, load, folder } = setUp();
    await Promise.all([save('a', 'x'.repeat(5_000_000)), save('a', 'second')]);
    const controller = new AbortController();
    const late = save('a', 'late', contextAt(Date.now(), controller.signal));
    queueMicrotask(() => controller.abort());
    await expect(late).rejects.toMatchObject({ code: 'aborted' });
    expect(await load('a')).toBe('second');
    expect(readdirSync(folder)).toEqual(['a.snapshot']);
  });

  it("removes old drafts, and neither another machine's fresh one nor a user's file", async () => {
    const { folder, save } = setUp();
    await save('a', 'one');
    const [old, fresh] = [0, 1].map(() => `.draft-elsewhere-7-${randomUUID()}.tmp`);
    for (const name of [old, fresh, 'notes.tmp']) writeFileSync(join(folder, name), '');
    for (const name of [old, 'notes.tmp']) utimesSync(join(folder, name), 1, 1);
    await fileStore({ folder }).save('a', Buffer.from('two'), contextAt());
    expect(readdirSync(folder).sort()).toEqual([fresh, 'a.snapshot', 'notes.tmp']);
  });

  it('names what is in the way, and does not take it for an absent snapshot', async () => {
    const { parent, store, save, load } = setUp();
    writeFileSync(join(parent, 'deep'), '');
    const message = expect.stringContaining('a file is in the place of the folder');
    await expect(save('a', 'one')).rejects.toMatchObject({ message });
    await expect(load('a')).rejects.toMatchObject({ message });
    expect(await store.check(contextAt())).toMatchObject([{ level: 'error', message }]);
  });

  it('does not take a folder that has gone, or a link that leads nowhere, for an absent snapshot', async () => {
    const { parent, folder, save, load } = setUp();
    await save('a', 'one');
    renameSync(join(parent, 'deep'), join(parent, 'away'));
    await expect(load('a')).rejects.toMatchObject({ code: 'unavailable' });
    symlinkSync(join(parent, 'volume'), join(parent, 'deep'));
    await expect(fileStore({ folder }).load('a', contextAt())).rejects.toMatchObject({ code: 'unavailable' });
    renameSync(join(parent, 'away'), join(parent, 'volume'));
    expect([await load('a'), await load('b')]).toEqual(['one', undefined]);
  });

  it('keeps a snapshot that a late volume brings, before it saves over it', async () => {
    const { parent, folder, save, load } = setUp();
    expect(await load('a')).toBeUndefined();
    await save('a', 'under the mount point');
    renameSync(folder, join(parent, 'hidden'));
    mkdirSync(folder);
    writeFileSync(join(folder, 'a.snapshot'), 'four weeks');
    const context = contextAt();
    for (const words of ['one', 'two']) await save('a', words, context);
    expect(context.notices).toMatchObject([{ code: 'snapshot-set-aside' }]);
    expect([await load('a'), await load(context.notices[0].data.key)]).toEqual(['two', 'four weeks']);
  });

  it('removes no snapshot, whatever the clock says', async () => {
    const { save, load } = setUp();
    await save('a', 'one');
    for (const now of [0, 8e15]) await save('b', 'two', contextAt(now));
    expect(await load('a')).toBe('one');
  });

  it('loses nothing but the newest snapshot to 100 kills during saves', { timeout: 300_000 }, async () => {
    const { folder, store, save, load } = setUp();
    await save('bystander', 'untouched');
    const random = createRandom(1);
    // Each save fills the file with its own number, and is announced once it has resolved.
    const saver = `
      import { writeSync } from 'node:fs';
      import { fileStore } from ${JSON.stringify(BUILT)};
      const store = fileStore({ folder: process.argv[1] });
      const context = { now: Date.now(), signal: new AbortController().signal };
      for (let n = Number(process.argv[2]); ; n++) {
        await store.save('llama', new Uint8Array(new Uint32Array(250_000).fill(n).buffer), context);
        writeSync(1, n + ' ');
      }`;

    let [stored, killsInADraft] = [0, 0];
    for (let kill = 0; kill < 100; kill++) {
      const child = spawn(process.execPath, ['--input-type=module', '-e', saver, folder, `${stored + 1}`]);
      onTestFinished(() => void child.kill('SIGKILL'));
      let announced = '';
      child.stdout.on('data', (data) => (announced += data));
      child.stdout.once('data', () => setTimeout(() => child.kill('SIGKILL'), 20 * random.uniform()));
      const [stderr, [, signal]] = await Promise.all([text(child.stderr), once(child, 'close')]);
      expect(signal, stderr).toBe('SIGKILL');

      const words = new Uint32Array(Uint8Array.from(await store.load('llama', contextAt())).buffer);
      stored = words[0];
      expect([words.length, words.every((word) => word === stored)]).toEqual([250_000, true]);
      expect([0, 1]).toContain(stored - Number(announced.trim().split(' ').at(-1)));
      const drafts = readdirSync(folder).length - 2;
      expect(drafts, 'the drafts of earlier kills').toBeLessThanOrEqual(1);
      killsInADraft += drafts;
    }
    expect(killsInADraft).toBeGreaterThan(0);
    expect(await load('bystander')).toBe('untouched');
  });
});
