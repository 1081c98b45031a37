// `npm run bench`: the speed figures, each beside its baseline from the same run.
// `npm run bench -- scale 100 300`: only the parts that are named, and for those of many workloads, at these sizes.
import { availableParallelism, cpus } from 'node:os';
import { table } from '../packages/cli/src/text/table.js';
import { benchBacktest } from './backtest.js';
import { benchBlocking } from './blocking.js';
import { benchDecision } from './decision.js';
import { benchForecast } from './forecast.js';
import { benchGoal } from './goal.js';
import { benchLearning } from './learning.js';
import { benchPeers } from './peers.js';
import { benchPolicyTest } from './policy-test.js';
import { benchReading } from './reading.js';
import { benchServing } from './serving.js';
import { benchGoalMemory, benchMonth, benchScale, benchStart, benchTakeover, benchWrites } from './scale/index.js';
import { benchServerHistory } from './server-history.js';
import { benchTiers } from './tiers.js';

const PARTS: Record<string, (sizes?: number[]) => string[][] | Promise<string[][]>> = {
  blocking: benchBlocking,
  decision: benchDecision,
  learning: benchLearning,
  forecast: benchForecast,
  'policy-test': benchPolicyTest,
  serving: benchServing,
  scale: benchScale,
  month: benchMonth,
  'goal-memory': benchGoalMemory,
  start: benchStart,
  takeover: benchTakeover,
  writes: benchWrites,
  reading: benchReading,
  'server-history': benchServerHistory,
  backtest: benchBacktest,
  peers: benchPeers,
  goal: benchGoal('1%'),
  'strict-goal': benchGoal('0.1%'),
  tiers: benchTiers,
};

const isSize = (word: string): boolean => /^[1-9]\d*$/.test(word);
const words = process.argv.slice(2);
const [sizes, named] = [words.filter(isSize).map(Number), words.filter((word) => !isSize(word))];
const unknown = named.find((name) => !Object.hasOwn(PARTS, name));
if (unknown !== undefined) {
  console.error(`${unknown} is neither a number of workloads nor one of ${Object.keys(PARTS).join(', ')}`);
  process.exit(2);
}

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'unknown make'}`);
for (const [name, bench] of Object.entries(PARTS)) {
  if (named.length > 0 && !named.includes(name)) continue;
  console.log(`\n${table(await bench(sizes.length > 0 ? sizes : undefined)).join('\n')}`);
  if (name === 'forecast') console.log('\nSpeed is against the fastest backend of TensorFlow.js.');
}
