import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { biLstm, pretrainedWeights } from '@prescale/predictors';
import { Network } from '../packages/predictors/src/bi-lstm/network.js';
import { rowLayout } from '../packages/predictors/src/train/dataset.js';
import { runRow } from '../packages/predictors/src/train/run-row.js';
import { exampleRow, SPEC, WEEK_OF_HISTORY } from './demand.js';
import { bytesPerCall, timeCall } from './measure.js';

interface Cost {
  ms: number;
  bytes: number;
}

const HORIZONS = SPEC.horizonsMs.length;

/** One Bi-LSTM forecast, beside the same network in TensorFlow.js layers. */
export function benchForecast(): string[][] {
  const model = biLstm().create(SPEC);
  Array.from(model.learn(WEEK_OF_HISTORY));
  const ours = {
    'whole forecast, with its features': costOf(() => model.forecast(WEEK_OF_HISTORY)),
    'network, SIMD kernel': costOf(networkAlone()),
  };
  const theirs = ['native', 'wasm', 'cpu'].map((name) => [`TensorFlow.js predict, ${name}`, tensorFlow(name)] as const);
  const fastest = Math.min(...theirs.map(([, cost]) => cost?.ms ?? Infinity));
  return [
    [`One Bi-LSTM forecast of ${HORIZONS} horizons`, 'ms', 'times as fast', 'bytes allocated'],
    ...[...Object.entries(ours), ...theirs].map(([name, cost]) =>
      cost ? [name, cost.ms.toFixed(3), (fastest / cost.ms).toFixed(1), cost.bytes.toFixed(0)] : [name, 'not loaded'],
    ),
  ];
}

function networkAlone(): () => void {
  const network = new Network(pretrainedWeights());
  runRow(network, exampleRow(), rowLayout(HORIZONS, 0));
  return () => network.run(HORIZONS);
}

const costOf = (call: () => unknown): Cost => ({ ms: timeCall(call), bytes: bytesPerCall(call, 100) });

function tensorFlow(backend: string): Cost | undefined {
  const script = fileURLToPath(new URL('tensorflow.js', import.meta.url));
  const { status, stdout } = spawnSync(process.execPath, [script, backend], { encoding: 'utf8' });
  return status === 0 ? (JSON.parse(stdout.trim().split('\n').at(-1)!) as Cost) : undefined;
}
