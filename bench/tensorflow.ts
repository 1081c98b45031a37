// Times `predict` on the backend that is named, and prints the result. Each gets a process, as loading one is for good.
import { pretrainedWeights } from '@prescale/predictors';
import { layersInputs, layersModel } from '../packages/predictors/src/train/layers-model.fixture.js';
import { loadTensorFlow } from '../packages/predictors/src/train/tensorflow.js';
import { exampleRow, SPEC } from './demand.js';
import { bytesPerCall, timeCall } from './measure.js';

const name = process.argv[2]!;
const predictors = new URL('../../packages/predictors/package.json', import.meta.url);
const { tf } = await loadTensorFlow(name === 'native' ? 'native' : 'wasm', predictors);
if (name === 'cpu') await tf.setBackend('cpu');
tf.enableProdMode();

const horizons = SPEC.horizonsMs.length;
const model = layersModel(tf, pretrainedWeights(), horizons);
const inputs = layersInputs(tf, exampleRow(), horizons, 0);
const predict = () => tf.tidy(() => [model.predict(inputs)].flat()[0]!.dataSync());
console.log(JSON.stringify({ ms: timeCall(predict), bytes: bytesPerCall(predict, 1) }));
