/** Errors that should all be zero, each in units of how large it may well be. */
type Residuals = (point: readonly number[]) => number[];

const ROUNDS = 5;
/** A simulation is too rough for the slope over a small step. */
const PROBE = 0.15;
const LONGEST_MOVE = 0.7;
const SWEEPS = 200;

const dot = (a: readonly number[], b: readonly number[]): number => a.reduce((sum, value, i) => sum + value * b[i]!, 0);

/** Gauss-Newton from the origin. It takes no move that makes the errors larger. */
export function leastSquares(size: number, residualsAt: Residuals): number[] {
  let point = new Array<number>(size).fill(0);
  let errors = residualsAt(point);
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = point.map((value, i) =>
      residualsAt(point.with(i, value + PROBE)).map((error, j) => (error - errors[j]!) / PROBE),
    );
    const move = solve(slopes, errors);
    const scale = Math.min(1, LONGEST_MOVE / Math.max(...move.map(Math.abs)));
    const [best] = [scale, scale / 2]
      .map((part) => point.map((value, i) => value + part * move[i]!))
      .map((next) => ({ next, left: residualsAt(next) }))
      .sort((a, b) => dot(a.left, a.left) - dot(b.left, b.left));
    if (!(dot(best!.left, best!.left) < dot(errors, errors))) break;
    [point, errors] = [best!.next, best!.left];
  }
  return point;
}

/** The move that would cancel most of the errors if the slopes held, by Gauss-Seidel. */
function solve(slopes: readonly (readonly number[])[], errors: readonly number[]): number[] {
  const products = slopes.map((row) => slopes.map((other) => dot(row, other)));
  const pulls = slopes.map((row) => -dot(row, errors));
  const move = slopes.map(() => 0);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    products.forEach((row, i) => (move[i]! += (pulls[i]! - dot(row, move)) / row[i]!));
  }
  return move;
}
