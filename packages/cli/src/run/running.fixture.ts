import { renameSync, writeFileSync } from 'node:fs';
import { expect, vi } from 'vitest';
import { jsonLines, start } from '../cli.fixture.js';

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

/** Helpers for a `prescale run` that is writing to `output`, once its server listens. */
export async function watchRun(output) {
  const events = (code) => jsonLines(output.stderr).filter((event) => event.code === code);
  await eventually(() => expect(output.stderr).toContain('"listening"'));
  const { url } = events('listening')[0].data;
  const get = async (path) => (await fetch(url + path)).text();
  return { url, events, get, status: async (name) => JSON.parse(await get(`/status/${encodeURIComponent(name)}`)) };
}

/** Starts `prescale run` in this process on a free port, and waits for each loop's first tick. */
export async function startRun(file: string, ...flags: string[]) {
  const started = start('run', file, '--listen', '127.0.0.1:0', ...flags);
  const watched = await watchRun(started.output);
  await eventually(async () => expect(await watched.get('/readyz')).toBe('ok\n'));
  return { ...started, ...watched };
}

/** Saves as an editor does, with a rename. */
export function replace(file: string, config: object | string) {
  writeFileSync(`${file}~`, typeof config === 'string' ? config : JSON.stringify(config));
  renameSync(`${file}~`, file);
}
