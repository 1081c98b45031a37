/** The most of itself that a floor loses in a tick, as with the `hpa` backend's defaults. */
const STEP_DOWN = 0.2;

/** The floor one tick after `wanted` was asked for. It rises at once, and falls in steps. */
export const nextFloor = (floor: number, wanted: number): number =>
  Math.max(wanted, floor - Math.ceil(STEP_DOWN * floor));
