import { unescape } from 'node:querystring';
import type { Controller, LoopStatus } from '@prescale/core/controller';
import type { Secrets } from '../secrets.js';
import { isoTime, plural } from '../text/format.js';
import { CONTENT_TYPE } from './exposition.js';
import type { Health } from './health.js';
import { type ConfigStatus, formatMetrics } from './metrics.js';
import type { Tally } from './tally.js';

export interface Reply {
  readonly status: number;
  readonly body: string;
  readonly type: string;
}

/** What the routes show. None of them changes anything, or contacts anything. */
interface View {
  readonly controller: Pick<Controller, 'status'>;
  readonly tally: Tally;
  readonly health: Health;
  readonly secrets: Secrets;
  readonly config: () => ConfigStatus;
  /** Aborted once the process is stopping. */
  readonly signal: AbortSignal;
}

const STATUS_OF_ONE = '/status/';

export const plain = (status: number, line: string): Reply => ({
  status,
  body: `${line}\n`,
  type: 'text/plain; charset=utf-8',
});

/** The answer to a GET of `path`. */
export function answer(path: string, { controller, tally, health, secrets, config, signal }: View): Reply {
  const json = (value: unknown): Reply => ({
    status: 200,
    body: `${JSON.stringify(secrets.concealIn(value), null, 2)}\n`,
    type: 'application/json',
  });

  switch (path) {
    case '/metrics':
      return { status: 200, body: formatMetrics(controller.status(), tally, config()), type: CONTENT_TYPE };
    case '/healthz': {
      const stalled = health.stalled();
      if (stalled.length === 0) return plain(200, 'ok');
      return plain(503, `${plural(stalled.length, 'loop')} stopped ticking: ${stalled.slice(0, 10).join(', ')}`);
    }
    case '/readyz':
      if (signal.aborted) return plain(503, 'stopping');
      return health.isReady() ? plain(200, 'ok') : plain(503, 'waiting for the first tick of each loop');
    case '/status':
    case STATUS_OF_ONE: {
      const loops = controller.status();
      const { loadedAt, error, needsRestart } = config();
      return json({
        config: { loadedAt: isoTime(loadedAt), error, needsRestart },
        workloads: loops.filter(({ kind }) => kind === 'workload').map(shown),
        pools: loops.filter(({ kind }) => kind === 'pool').map(shown),
      });
    }
  }
  if (!path.startsWith(STATUS_OF_ONE)) return plain(404, 'The paths are /metrics, /healthz, /readyz and /status');
  const wanted = unescape(path.slice(STATUS_OF_ONE.length));
  const loop = controller.status().find(({ name }) => name === wanted);
  return loop ? json(shown(loop)) : plain(404, 'No workload or pool has this name. /status lists them');
}

function shown({ last, ...loop }: LoopStatus): object {
  if (!last) return { ...loop, why: loop.owned ? 'no tick yet' : 'this copy does not run it' };
  return { ...loop, ...last, time: isoTime(last.time) };
}
