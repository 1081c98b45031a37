import type { Kernel } from './kernel.js';

const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** The kernel in plain JavaScript, for the real one to be checked against. */
export function createPlainKernel(floats: number): Kernel {
  const heap = new Float32Array(floats);
  return {
    heap,
    multiplyAdd(c, a, b, rows, depth, columns, aRow, aStep) {
      for (let row = 0; row < rows; row++) {
        // Four columns at once, so that each value of A is read a quarter as often.
        for (let column = 0, to = c + row * columns; column < columns; column += 4, to += 4) {
          let s0 = 0;
          let s1 = 0;
          let s2 = 0;
          let s3 = 0;
          for (let k = 0, aAt = a + row * aRow, bAt = b + column; k < depth; k++, aAt += aStep, bAt += columns) {
            const x = heap[aAt]!;
            s0 += x * heap[bAt]!;
            s1 += x * heap[bAt + 1]!;
            s2 += x * heap[bAt + 2]!;
            s3 += x * heap[bAt + 3]!;
          }
          heap[to]! += s0;
          heap[to + 1]! += s1;
          heap[to + 2]! += s2;
          heap[to + 3]! += s3;
        }
      }
    },
    rectify(at, length) {
      for (let i = at; i < at + length; i++) heap[i] = Math.max(0, heap[i]!);
    },
    dotRows(to, a, vector, rows, length) {
      for (let row = 0; row < rows; row++) {
        let sum = 0;
        for (let i = 0; i < length; i++) sum += heap[a + row * length + i]! * heap[vector + i]!;
        heap[to + row] = sum;
      }
    },
    scaleRows(to, a, factors, rows, length) {
      for (let row = 0, i = 0; row < rows; row++) {
        for (; i < (row + 1) * length; i++) heap[to + i] = heap[factors + row]! * heap[a + i]!;
      }
    },
    lstmStep(gates, cell, hidden, units) {
      for (let i = 0, at = gates; i < units; i++, at++) {
        const kept =
          sigmoid(heap[at]!) * Math.tanh(heap[at + 2 * units]!) + sigmoid(heap[at + units]!) * heap[cell + i]!;
        heap[cell + i] = kept;
        heap[hidden + i] = sigmoid(heap[at + 3 * units]!) * Math.tanh(kept);
      }
    },
  };
}
