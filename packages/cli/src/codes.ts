// The codes of the command line's own notices, each with its levels, as core's contracts/codes.ts has core's.
import type { CodeAt } from '@prescale/core/internal';

/** prescale run */
interface Running {
  /** The server of metrics, health and status has its address. */
  listening: 'info';
  /** KEDA's service has its address. */
  'keda-listening': 'info';
  /** The default port is taken, so no metrics are served. */
  'not-listening': 'warning';
  /** A request or a connection failed, or KEDA's service could not start. */
  'server-failed': 'error';
  /** A changed file is in force. */
  'config-reloaded': 'info';
  /** A changed file, or a workload in it, was refused. The last good settings go on. */
  'reload-failed': 'error';
  /** A workload of the file has a fault at the start, so only the others run. */
  'workload-refused': 'error';
  /** Part of a changed file waits for a restart. */
  'restart-needed': 'warning';
  /** The default folder cannot be written, so there are no snapshots. Name a `store`. */
  'state-not-saved': 'warning';
  /** A model was trained on a side signal that the workload lacks. */
  'side-signal-absent': 'warning';
  /** `run` has ended. It is a warning if it gave up waiting for a call. */
  stopped: 'info' | 'warning';
}

/**
 * prescale check
 *
 * It reports any other event that it meets, and any error by the error's code. These are its own.
 *
 * @see docs/guides/monitoring.md
 */
interface Checking {
  /** A source has no fresh value. For a side signal it is a warning. */
  'value-missing': 'error' | 'warning';
  /** A source has no past to learn from. */
  'history-empty': 'info';
  /** One series of the demand, or the number that are not shown. */
  'series-matched': 'info';
  /** The source could not list the demand's series. */
  'series-unlisted': 'info';
  /** The target's own maximum is below yours, or its minimum is above. */
  'max-out-of-reach': 'warning';
  /** The target's own maximum is below yours, or its minimum is above. */
  'min-above-max': 'warning';
  /** The target asks for a mode other than `active`. */
  'target-mode': 'warning';
  /** The HPA's own target keeps more to spare than a goal needs. It says which would do. */
  'hpa-target-low': 'warning';
  /** The HPA's own target cannot be put in the demand's unit. */
  'hpa-target-unknown': 'info';
  /** A replica in a pool or a budget has more GPUs than its `gpusPerReplica`, or its pods cannot be read. */
  'gpus-undercounted': 'warning';
  /** No workload names the pool. */
  'pool-unused': 'warning';
}

export type CommandCodes = Running & Checking;

export type CommandCode<Level> = CodeAt<CommandCodes, Level>;
