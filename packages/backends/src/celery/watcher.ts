import { type Context, parseDuration } from '@prescale/core';
import type { BrokerSettings } from './options.js';
import { awaitBroker, callRoll } from './roll-call.js';
import { type Member, nextSurvey, type Survey } from './roster.js';

/** Surveys one broker for all the sources that read it. */
export interface Watcher {
  /** The survey of this tick. */
  ofTick(context: Context): Promise<Survey>;
  /** A survey that is not yet over, as one from earlier in the tick may miss a task. */
  fresh(context: Context): Promise<Survey>;
}

interface Flight {
  readonly result: Promise<Survey>;
  readonly controller: AbortController;
  waiters: number;
}

/** What sources with the same settings have in common. */
interface Shared {
  readonly queues: Set<string>;
  members: readonly Member[];
  flight?: Flight;
  tick?: Survey;
}

// Weak, so that what is known of a broker goes with its last source.
const SHARED = new Map<string, WeakRef<Shared>>();

function sharedFor(settings: BrokerSettings): Shared {
  for (const [key, reference] of SHARED) if (!reference.deref()) SHARED.delete(key);
  const key = JSON.stringify(settings);
  const shared = SHARED.get(key)?.deref() ?? { queues: new Set(), members: [] };
  SHARED.set(key, new WeakRef(shared));
  return shared;
}

/** Sources with the same settings share their broadcasts, and their memory of workers. */
export function watch(settings: BrokerSettings, queues: readonly string[]): Watcher {
  const shared = sharedFor(settings);
  for (const name of queues) shared.queues.add(name);
  const covers = (survey: Survey) => queues.every((name) => survey.queues.has(name));

  function launch(time: number): Flight {
    const controller = new AbortController();
    const request = { time, queues: [...shared.queues], known: shared.members.map(({ worker }) => worker.name) };
    const result = callRoll(settings, request, controller.signal).then((rollCall) => {
      const survey = nextSurvey(shared.members, rollCall, parseDuration(settings.forgetAfter));
      shared.members = survey.members;
      return survey;
    });
    return { result, controller, waiters: 0 };
  }

  async function fresh(context: Context): Promise<Survey> {
    const flight = (shared.flight ??= launch(context.now));
    flight.waiters += 1;
    const survey = await awaitBroker(flight.result, context.signal).finally(() => {
      // One caller that gives up does not take the answer from the others.
      flight.waiters -= 1;
      if (flight.waiters > 0 && context.signal.aborted) return;
      if (shared.flight === flight) shared.flight = undefined;
      flight.controller.abort();
    });
    return covers(survey) ? survey : fresh(context);
  }

  return {
    fresh,
    async ofTick(context) {
      if (shared.tick?.time === context.now && covers(shared.tick)) return shared.tick;
      return (shared.tick = await fresh(context));
    },
  };
}
