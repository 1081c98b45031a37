import { KERNEL_WASM } from './kernel.generated.js';
import type { Kernel } from './kernel.js';
import { createPlainKernel } from './plain-kernel.js';

const FLOATS_A_PAGE = 16_384;

// Node's types leave WebAssembly to the DOM's, which a library for servers should not bring in.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Omit<Kernel, 'heap'> };
};

let compiled: object | undefined;

/** Throws where WebAssembly or its SIMD is not to be had. */
export function createSimdKernel(floats: number): Kernel {
  compiled ??= new WebAssembly.Module(Buffer.from(KERNEL_WASM, 'base64'));
  const pages = Math.ceil(floats / FLOATS_A_PAGE);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  return { heap: new Float32Array(memory.buffer), ...exports };
}

/** The fastest kernel that runs here, with a heap of at least `floats`. */
export function createKernel(floats: number): Kernel {
  try {
    return createSimdKernel(floats);
  } catch {
    return createPlainKernel(floats);
  }
}
