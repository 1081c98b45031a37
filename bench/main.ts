// `npm run bench`: the speed figures, each beside its baseline from the same run.
import { availableParallelism, cpus } from 'node:os';
import { table } from '../packages/cli/src/text/table.js';
import { benchBlocking } from './blocking.js';
import { benchDecision } from './decision.js';
import { benchForecast } from './forecast.js';

console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model ?? 'unknown make'}`);
for (const bench of [benchBlocking, benchDecision, benchForecast]) console.log(`\n${table(await bench()).join('\n')}`);
console.log('\nSpeed is against the fastest backend of TensorFlow.js.');
