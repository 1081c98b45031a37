import { solveInPlace } from './cholesky.js';

/** Added to the diagonal, as a share of it: the features overlap heavily. */
const RIDGE = 0.003;
/** Residuals under this share of the mean target weigh the same, which keeps the weights finite. */
const SMOOTHING = 0.05;

/** Examples to learn from: for each target, a row of `width` features. */
export interface Examples {
  features: Float32Array;
  targets: Float32Array;
  width: number;
}

/**
 * Improves `coefficients` by one round of iteratively reweighted least squares on the pinball loss
 * (Schlossmacher, 1973; Hunter and Lange, 2000).
 */
export function improveFit({ features, targets, width }: Examples, quantile: number, coefficients: Float64Array): void {
  const smallest = (SMOOTHING * targets.reduce((sum, target) => sum + Math.abs(target), 0)) / targets.length;
  if (!(smallest > 0)) return void coefficients.fill(0);
  const normal = new Float64Array(width * width);
  const moments = new Float64Array(width);

  for (let row = 0, at = 0; row < targets.length; row++, at += width) {
    const target = targets[row]!;
    let residual = target;
    for (let i = 0; i < width; i++) residual -= coefficients[i]! * features[at + i]!;
    const weight = (residual > 0 ? quantile : 1 - quantile) / Math.max(Math.abs(residual), smallest);
    for (let i = 0; i < width; i++) {
      const weighted = weight * features[at + i]!;
      moments[i]! += weighted * target;
      for (let j = 0; j <= i; j++) normal[i * width + j]! += weighted * features[at + j]!;
    }
  }
  for (let i = 0; i < width; i++) normal[i * width + i]! *= 1 + RIDGE;
  solveInPlace(normal, moments);
  coefficients.set(moments);
}
