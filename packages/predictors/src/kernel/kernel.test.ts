import { createRandom } from '@prescale/core/simulate';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { assembleKernel } from '../../scripts/assemble-kernel.mjs';
import { createKernel } from './create-kernel.js';
import { KERNEL_WASM } from './kernel.generated.js';
import { createPlainKernel } from './plain-kernel.fixture.js';

const FLOATS = 4096;

describe('the SIMD kernel', () => {
  it('is assembled from its source', async () => {
    expect(KERNEL_WASM).toBe(await assembleKernel());
  });

  it('says what is wrong where there is no WebAssembly', () => {
    vi.stubGlobal('WebAssembly', undefined);
    onTestFinished(() => void vi.unstubAllGlobals());
    expect(() => createKernel(FLOATS)).toThrow(/^WebAssembly with SIMD could not be started .* without --jitless/);
  });

  it.each([
    ['multiplyAdd', [2000, 0, 1000, 5, 7, 32, 7, 1]],
    ['multiplyAdd', [2001, 3, 1001, 4, 9, 16, 1, 4]],
    ['multiplyAdd', [2000, 0, 1000, 1, 1, 48, 0, 1]],
    ['rectify', [5, 64]],
    ['dotRows', [900, 1, 500, 5, 12]],
    ['scaleRows', [200, 3, 900, 3, 32]],
    ['lstmStep', [0, 300, 401, 16]],
  ])('agrees with the plain one on %s(%j), and touches nothing else', (operation, args) => {
    const random = createRandom(1);
    const before = Float32Array.from({ length: FLOATS }, () => 3 * random.normal());
    const [simd, plain] = [createKernel, createPlainKernel].map((create) => {
      const kernel = create(FLOATS);
      kernel.heap.set(before);
      kernel[operation](...args);
      return [...kernel.heap.subarray(0, FLOATS)];
    });
    expect(plain).not.toEqual([...before]);
    expect(Math.max(...simd.map((value, i) => Math.abs(value - plain[i])))).toBeLessThan(1e-4);
  });
});
