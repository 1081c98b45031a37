/** The few operations that forecasting spends its time in, on one heap of floats. Addresses are indexes into it. */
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
  readonly dot: (a: number, b: number, length: number) => number;
  readonly scale: (to: number, from: number, length: number, factor: number) => void;
  /** Updates an LSTM's states from its four gates before activation: input, forget, candidate and output. */
  readonly lstmStep: (gates: number, cell: number, hidden: number, units: number) => void;
}
