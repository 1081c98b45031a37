import { PrescaleError, toPrescaleError } from '@prescale/core';
import { KERNEL_WASM } from './kernel.generated.js';
import type { Kernel } from './kernel.js';

const FLOATS_A_PAGE = 16_384;

// Node's types leave WebAssembly to the DOM's, which a library for servers should not bring in.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Omit<Kernel, 'heap'> };
};

let compiled: object | undefined;

/** A kernel with a heap of at least `floats`. */
export function createKernel(floats: number): Kernel {
  const pages = Math.ceil(floats / FLOATS_A_PAGE);
  try {
    compiled ??= new WebAssembly.Module(Buffer.from(KERNEL_WASM, 'base64'));
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
    return { heap: new Float32Array(memory.buffer), ...exports };
  } catch (cause) {
    const problem = `WebAssembly with SIMD could not be started (${toPrescaleError(cause).message})`;
    const remedy = 'Run Node without --jitless, and with no limit on virtual memory';
    throw new PrescaleError('missing-dependency', `${problem}. ${remedy}`, { cause });
  }
}
