/**
 * The few operations that forecasting spends its time in, on one heap of floats. Addresses are indexes into it.
 * Only whole numbers go in and nothing comes out, as a fraction that crosses into WebAssembly is allocated.
 */
export interface Kernel {
  readonly heap: Float32Array;
  /**
   * `C += A · B`. `C` is `rows` by `columns` and `B` is `depth` by `columns`, row after row, where `columns` is a
   * multiple of 16. `A[i][k]` is at `a + i * aRow + k * aStep`, so that `A` may be transposed.
   */
  readonly multiplyAdd: (
    c: number,
    a: number,
    b: number,
    rows: number,
    depth: number,
    columns: number,
    aRow: number,
    aStep: number,
  ) => void;
  /** Sets what is negative to zero. Here and below, a length is a multiple of 4, and not 0. */
  readonly rectify: (at: number, length: number) => void;
  /** Writes the dot product of each row of `A` with the vector. */
  readonly dotRows: (to: number, a: number, vector: number, rows: number, length: number) => void;
  /** Writes each row of `A` times its own factor. */
  readonly scaleRows: (to: number, a: number, factors: number, rows: number, length: number) => void;
  /** Updates an LSTM's states from its four gates before activation: input, forget, candidate and output. */
  readonly lstmStep: (gates: number, cell: number, hidden: number, units: number) => void;
}
