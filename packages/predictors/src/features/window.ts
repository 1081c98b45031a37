/** The newest values of a series, by step. The caller knows which steps it has written. */
export class Window {
  private readonly values: Float32Array;

  constructor(private readonly length: number) {
    this.values = new Float32Array(length).fill(NaN);
  }

  /** `step` counts from the first one written; before that it is NaN. */
  get(step: number): number {
    return step < 0 ? NaN : this.values[step % this.length]!;
  }

  set(step: number, value: number): void {
    if (step >= 0) this.values[step % this.length] = value;
  }
}
