import { unescape } from 'node:querystring';
import { type Account, systemClock } from '@prescale/core';
import type { Controller, LoopStatus } from '@prescale/core/controller';
import { prometheusContentType } from 'prom-client';
import type { Secrets } from '../secrets.js';
import { isoTime, plural } from '../text/format.js';
import type { Days } from './days.js';
import type { Health } from './health.js';
import { type ConfigStatus, formatMetrics } from './metrics.js';
import { POLICY, renderPage } from './page/page.js';
import type { Tally } from './tally.js';

export interface Reply {
  readonly status: number;
  readonly body: string;
  readonly type: string;
  readonly headers?: Readonly<Record<string, string>>;
}

/** What the routes show. None of them changes anything, or contacts anything. */
interface View {
  readonly controller: Pick<Controller, 'status'>;
  readonly tally: Tally;
  readonly days: Days;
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

/** The answer to a GET of `target`, a path with any query. */
export async function answer(target: string, view: View): Promise<Reply> {
  const { controller, tally, health, secrets, config, signal } = view;
  const path = target.split('?')[0]!;
  const json = (value: unknown): Reply => ({
    status: 200,
    body: `${JSON.stringify(secrets.concealIn(value), null, 2)}\n`,
    type: 'application/json',
  });

  switch (path) {
    case '/':
      return page(new URLSearchParams(target.slice(path.length)), view);
    case '/metrics':
      return {
        status: 200,
        body: await formatMetrics(controller.status(), tally, config()),
        type: prometheusContentType,
      };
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
      const { loadedAt, error, needsRestart, refused, annotations } = config();
      return json({
        config: { loadedAt: isoTime(loadedAt), error, needsRestart, refused, annotations },
        workloads: loops.filter(({ kind }) => kind === 'workload').map(shown),
        pools: loops.filter(({ kind }) => kind === 'pool').map(shown),
      });
    }
  }
  if (!path.startsWith(STATUS_OF_ONE)) return plain(404, 'The paths are /, /metrics, /healthz, /readyz and /status');
  const wanted = unescape(path.slice(STATUS_OF_ONE.length));
  const loop = controller.status().find(({ name }) => name === wanted);
  return loop ? json(shown(loop)) : plain(404, 'No workload or pool has this name. /status lists them');
}

function page(query: URLSearchParams, { controller, days, secrets, config }: View): Reply {
  const loops = controller.status();
  const ofKind = (wanted: LoopStatus['kind']) =>
    loops.filter(({ kind }) => kind === wanted).map(({ last, ...loop }) => ({ ...loop, ...last }));
  const subject = secrets.concealIn({ workloads: ofKind('workload'), pools: ofKind('pool'), error: config().error });
  const body = renderPage({ ...subject, days, now: systemClock.now() }, query);
  return { status: 200, body, type: 'text/html; charset=utf-8', headers: { 'Content-Security-Policy': POLICY } };
}

function shown({ last, ledger, ...loop }: LoopStatus): object {
  if (!last) return { ...loop, why: loop.owned ? 'no tick yet' : 'this copy does not run it' };
  const dated = (account?: Account) => account && { ...account, since: isoTime(account.since) };
  const accounts = ledger && { ...ledger, shadow: dated(ledger.shadow), active: dated(ledger.active) };
  return { ...loop, ...last, time: isoTime(last.time), ledger: accounts };
}
