/**
 * Forecasts that await their score, by the step at which each is due. It is a ring that allocates nothing once made.
 * At each step, take what is due before adding: a forecast replaces the one that was due a horizon before it.
 *
 * In `forecast`, write to `values` at the index `add(history.last + horizon)`. In `learn`, compare what is at
 * `take(history.last)` with the demand that came.
 */
export class PendingForecasts {
  /** Read and write a forecast's numbers here, from the index that you were given. It is also all there is to save. */
  readonly values: Float32Array | Float64Array;

  /**
   * Holds `width` numbers for each of the next `horizon` steps. `storage` is the type of array to make, or the `values`
   * of an earlier ring. With `Float32Array`, count steps from your own start: it is exact only up to 16 million.
   */
  constructor(
    private readonly horizon: number,
    private readonly width: number,
    storage: Float32Array | Float64Array | Float32ArrayConstructor | Float64ArrayConstructor = Float64Array,
  ) {
    this.values = typeof storage === 'function' ? new storage(horizon * (1 + width)).fill(NaN) : storage;
  }

  /** Makes room for the forecast that is due at `step`, and returns the index of its first number. Write them all. */
  add(step: number): number {
    const at = this.indexOf(step);
    this.values[at - 1] = step;
    return at;
  }

  /** The index of the first number of the forecast that is due at `step`, if there is one. */
  find(step: number): number | undefined {
    const at = this.indexOf(step);
    return this.values[at - 1] === step ? at : undefined;
  }

  /** As `find`, but only once, so that no step is scored twice. The numbers stay until the next `add`. */
  take(step: number): number | undefined {
    const at = this.find(step);
    if (at !== undefined) this.values[at - 1] = NaN;
    return at;
  }

  private indexOf(step: number): number {
    return (step - this.horizon * Math.floor(step / this.horizon)) * (1 + this.width) + 1;
  }
}
