import { createRequire } from 'node:module';
import util from 'node:util';
import { PrescaleError } from '@prescale/core';
import type { Tf } from './graph.js';

/**
 * What TensorFlow.js runs on.
 *
 * The native binding's install script downloads libtensorflow. Where it cannot, build against conda-forge's, which is
 * for the CPU:
 *
 * ```sh
 * npm install --ignore-scripts @tensorflow/tfjs-node-gpu@4.22.0
 * micromamba create -y -p "$PWD/libtensorflow" -c conda-forge libtensorflow=2.8.0
 * binding=node_modules/@tensorflow/tfjs-node-gpu
 * mkdir -p $binding/deps
 * ln -s "$PWD/libtensorflow/lib" "$PWD/libtensorflow/include" $binding/deps
 * (cd $binding && npm run build-addon-from-source)
 * export NODE_PATH="$PWD/node_modules" # if prescale is installed somewhere else
 * ```
 */
export interface TensorFlowBackend {
  /** `native` is `@tensorflow/tfjs-node-gpu`, and `wasm` is `@tensorflow/tfjs-backend-wasm`. */
  readonly name: 'native' | 'wasm';
  /** Whether a GPU does the work. The native binding uses the CPU where it finds none. */
  readonly gpu: boolean;
  /** Why the native binding was tried and is not used. */
  readonly nativeProblem?: string;
}

const PACKAGES = {
  native: ['@tensorflow/tfjs-node-gpu'],
  wasm: ['@tensorflow/tfjs', '@tensorflow/tfjs-backend-wasm'],
};

/**
 * Loads TensorFlow.js, as a module at `from` would find it. That changes globals and adds listeners to the process,
 * so it must never be called in a host's.
 */
export async function loadTensorFlow(
  name: TensorFlowBackend['name'],
  from: string | URL = import.meta.url,
): Promise<{ tf: Tf; backend: TensorFlowBackend }> {
  const require = createRequire(from);
  try {
    for (const one of PACKAGES[name]) require.resolve(one);
  } catch {
    const install = PACKAGES[name].map((one) => `${one}@4`).join(' ');
    throw new PrescaleError('missing-dependency', `Training needs TensorFlow.js. Run: npm install ${install}`);
  }
  if (name === 'native') prepareForBinding();
  const [tf] = PACKAGES[name].map((one) => require(one) as Tf) as [Tf];
  if (!(await tf.setBackend(name === 'native' ? 'tensorflow' : name))) throw new Error('its backend did not start');
  const { isUsingGpuDevice } = tf.backend() as { isUsingGpuDevice?: boolean };
  return { tf, backend: { name, gpu: isUsingGpuDevice === true } };
}

function prepareForBinding(): void {
  // The binding calls these two, which Node 23 and later lack in part.
  Object.assign(util, {
    isArray: Array.isArray,
    isNullOrUndefined: (value: unknown) => value === null || value === undefined,
  });
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  // Otherwise it takes all of a GPU's memory, which a served model may need.
  process.env.TF_FORCE_GPU_ALLOW_GROWTH ??= 'true';
}
