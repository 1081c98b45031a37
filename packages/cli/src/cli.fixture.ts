import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { main } from './main.js';

const BIN = fileURLToPath(new URL('../dist/bin.js', import.meta.url));

/** Writes a file in a folder of its own, which goes when the test ends. */
export function tempFile(name: string, content: string | Uint8Array, beside?: string) {
  const folder = beside ? dirname(beside) : mkdtempSync(join(tmpdir(), 'prescale-cli-'));
  // Hooks run last to first, so a later one would remove the folder under a process that still writes there.
  if (!beside) onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** Starts the command line in this process. */
export function start(...argv: string[]) {
  const output = { stdout: '', stderr: '' };
  const stopper = new AbortController();
  onTestFinished(() => stopper.abort());
  const finished = main(argv, {
    out: (text) => void (output.stdout += text),
    err: (text) => void (output.stderr += text),
    colour: false,
    stopSignal: () => stopper.signal,
  }).then((status) => ({ status, ...output }));
  return { output, finished, stop: () => (stopper.abort(), finished) };
}

export const prescale = (...argv: string[]) => start(...argv).finished;

/** Starts the built command line, with no environment but `env`. */
export function spawnBin(argv: string[], env = {}) {
  const child = spawn(process.execPath, [BIN, ...argv], { env });
  // It may still be saving, into a folder that is removed next.
  onTestFinished(async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (data) => (output.stdout += data));
  child.stderr.on('data', (data) => (output.stderr += data));
  return { child, output, finished: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

/** The one message of a run that was refused as bad input. */
export async function refusal(...argv: string[]) {
  const { status, stdout, stderr } = await prescale(...argv);
  expect({ status, stdout }, stderr).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^error: .*\n$/);
  return stderr;
}

/** A CSV with a row each minute from the start of 2025. */
export function minutesCsv(values: (number | string)[]) {
  const rows = values.map((value, t) => `${new Date(Date.UTC(2025, 0, 1, 0, t)).toISOString()},${value}\n`);
  return `timestamp,value\n${rows.join('')}`;
}

export const jsonLines = (text: string) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
