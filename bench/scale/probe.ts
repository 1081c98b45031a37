// Takes one measurement and prints it. Each gets a process, as the peak of memory never falls again.
import { buffer } from 'node:stream/consumers';
import { collectSooner } from '../../packages/cli/src/heap.js';
import { measureGoal } from './goal.js';
import { measureMonth } from './month.js';
import { measureRounds } from './rounds.js';
import { measureStart } from './start.js';
import { measureTakeover } from './takeover.js';

const probes = {
  rounds: measureRounds,
  month: measureMonth,
  goal: measureGoal,
  takeover: measureTakeover,
  fromSnapshot: measureStart,
  fromHistory: (_: Uint8Array, size: number) => measureStart(undefined, size),
};
export type Probes = typeof probes;

// As `prescale run` does.
collectSooner();
const [name, size] = process.argv.slice(2);
const snapshot = new Uint8Array(await buffer(process.stdin));
console.log(JSON.stringify(await probes[name as keyof Probes](snapshot, Number(size))));
