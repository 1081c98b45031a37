/**
 * The whole replicas that cover `need`. 21 / 0.7 is 30.000000000000004, and histories hold seven digits, so an
 * excess of under one part in a million orders nothing.
 */
export function roundUp(need: number): number {
  return Math.max(0, Math.ceil(need * (1 - 1e-6) - 1e-9));
}
