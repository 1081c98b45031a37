import { type Mode, MODES } from '../contracts/mode.js';
import type { StateStore } from '../contracts/store.js';
import { checkOptions } from '../options/check-options.js';
import { durationSchema, type Schema } from '../options/schema.js';
import type { Clock } from '../time/clock.js';
import type { Duration } from '../time/duration.js';

/** How a loop runs, whatever its pipeline. */
export interface LoopSettings {
  /**
   * The key of its snapshot in the store. Default `default`.
   *
   * Two loops on one store need a name each, or the second does not save.
   */
  name?: string;
  /** The time between ticks. If you call `tick` yourself, say how often. Default `60s`. */
  interval?: Duration;
  /** How long one call to a source, backend or store may take. A whole tick gets 12 times that. Default `30s`. */
  timeout?: Duration;
  /** Whether it writes. Default `active`. */
  mode?: Mode;
  /** Where time comes from. Default: the system's. */
  clock?: Clock;
  /** Where the loop's memory is loaded from before the first tick, and saved to. Default: nowhere. */
  store?: StateStore;
  /**
   * The least time between two saves. The first tick, `save` and the end of `run` save too. Default: `0s`, so after
   * each tick, and `10m` in a controller.
   */
  saveEvery?: Duration;
  /**
   * For a host that elects a leader: whether this copy may act now. It is asked before every call, so it must answer at
   * once, and only `true` will do. When ownership returns, the loop goes on from what other copies saved. Default: it may.
   *
   * Anything but a boolean fails the tick. A follower's tick has the outcome `not-owned`, is not on `frames$`, and may
   * be left out.
   */
  owns?: () => boolean;
}

/** The JSON Schema of those `LoopSettings` that are plain data. */
export const loopSchema = {
  type: 'object',
  additionalProperties: false,
  properties: {
    name: { type: 'string', minLength: 1, description: 'The name of the workload, and the key of its snapshot' },
    interval: durationSchema('The time between ticks. Default 60s', '1s', '1d', '60s'),
    timeout: durationSchema(
      'How long one call to a source, backend or store may take. Default 30s',
      '1ms',
      '1h',
      '30s',
    ),
    saveEvery: durationSchema(
      'The least time between two snapshots. Default: 10m in a controller, and otherwise 0s',
      '0s',
      '1d',
    ),
    mode: {
      enum: MODES,
      default: 'active',
      description: 'active scales, shadow only decides, paused holds, off hands control back. Default active',
    },
  },
} as const satisfies Schema;

export function checkMode(mode: Mode): void {
  checkOptions({ ...loopSchema, required: ['mode'] }, { mode });
}
