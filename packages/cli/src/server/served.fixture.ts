import { createController } from '@prescale/core/controller';
import { createVirtualClock } from '@prescale/core/testing';
import { onTestFinished } from 'vitest';
import { alone, days, underHpa } from '../../../core/src/ledger/ledger.fixture.js';
import { Secrets } from '../secrets.js';
import { Days } from './days.js';
import { answer } from './routes.js';
import { serve } from './serve.js';
import { Tally } from './tally.js';

export const MARKUP = '</script><b>x</b>';
const [START, MINUTE] = [Date.UTC(2026, 0, 5), 60_000];

/** Workloads with each kind of verdict. */
export const examples = () => [
  { name: MARKUP, mode: 'shadow', goal: '1%', gpusPerReplica: 2, world: alone(45) },
  { name: 'llama', mode: 'active', goal: '2%', world: alone(50) },
  { name: 'whisper', mode: 'shadow', goal: '1%', world: underHpa({ target: 0.6, isRead: true }) },
  { name: 'embeddings-'.repeat(6), mode: 'active', world: underHpa({ target: 1, isRead: true }) },
];

/** What the routes see of a controller that has run for some minutes on a virtual clock. */
export async function viewAfter(minutes: number, specs) {
  const clock = createVirtualClock(START);
  const values = days(3);
  const valueAt = (now) => values[(now - START) / MINUTE];
  const demand = { kind: 'arrivals', read: async ({ now }) => ({ time: now, value: valueAt(now) }) };
  const base = { demand, capacityPerReplica: 10, maxReplicas: 200 };
  const workloads = specs.map(({ world, ...own }) => ({ ...base, backend: world.backend, ...own }));
  const controller = createController({ workloads, clock });
  const view = { controller, tally: new Tally(controller), days: new Days(controller), secrets: new Secrets() };
  for (let t = 0; t < minutes; t++) {
    clock.set(START + t * MINUTE);
    await controller.tick();
    for (const { world } of specs) world.sync(values[t], clock.now());
  }
  return { ...view, config: () => ({ loadedAt: START, needsRestart: [] }) };
}

/** The same view, with other statuses made of its own. */
export const withStatus = (view, change) => ({
  ...view,
  controller: { status: () => change(view.controller.status()) },
});

/** Serves a view on loopback until the test ends, and gives the URL. */
export async function serveView(view): Promise<string> {
  let url;
  const listening = ({ data }) => (url = data.url);
  onTestFinished(await serve({ host: '127.0.0.1', port: 0 }, (target) => answer(target, view), listening));
  return url;
}
