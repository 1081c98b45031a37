#!/usr/bin/env node
import { collectSooner } from './heap.js';
import { main } from './main.js';
import { processIo } from './io.js';

if (process.argv[2] === 'run') collectSooner();
const status = await main(process.argv.slice(2), processIo());
// A failed write to standard output may have set it already.
process.exitCode ||= status;

// A request that was given up may hold its socket open, and must not hold the process. What was printed goes out first.
const LINGER_MS = 500;
const flushed = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((resolve) => stream.write('', resolve));
setTimeout(
  () => void Promise.all([process.stdout, process.stderr].map(flushed)).then(() => process.exit()),
  LINGER_MS,
).unref();
