import type { Backend, Capacity } from '../../contracts/backend.js';
import { ABSOLUTE, BackendDriver, requireBetween } from './backend-driver.js';
import { FAIL_SETTING, failureChecks, type FaultOptions, hangChecks, refusesIfAborted } from './faults.js';
import { type ContractCheck, defineSuite, type Open } from './suite.js';
import { breach, show } from './trial.js';

/** Hooks into the system behind a backend. Each adds checks. */
export interface BackendContractOptions<Rig> extends FaultOptions<Rig> {
  /** Finishes what the system has under way. New replicas must not be ready before. Adds: `ready` and `starting`. */
  settle?: (rig: Rig) => unknown;
  /** How many replicas the system has or is making, by its own books. Adds: orders reach it, and only once. */
  countReplicas?: (rig: Rig) => number | Promise<number>;
  /** How many writes the system has had. Adds: `observe` makes none. */
  countWrites?: (rig: Rig) => number | Promise<number>;
  /** Makes the system apply the next write and drop its answer. Adds: sending it again orders nothing more. */
  loseNextAnswer?: (rig: Rig) => unknown;
}

const SUITE = {
  plugin: 'backend',
  methods: ['observe', 'scaleTo'],
  hooks: ['settle', 'countReplicas', 'countWrites', 'loseNextAnswer', 'hang', 'hangAfter'],
  settings: FAIL_SETTING,
};

/**
 * The checks that every backend must pass. For each, `create` makes a backend with room to grow by two steps, alone or
 * as `{ backend }` with whatever the hooks need. The checks do scale it, so give it a fake of its system.
 *
 * @example
 * for (const { name, run } of backendContract(() => myBackend({ url }))) test(name, run);
 */
export function backendContract<Rig extends Backend | { readonly backend: Backend }>(
  create: () => Rig | Promise<Rig>,
  options: BackendContractOptions<Rig> = {},
): ContractCheck[] {
  const list = defineSuite<Backend, Rig>(SUITE, create, options);
  const { settle, countReplicas, countWrites, loseNextAnswer } = options;
  const drive = async (open: Open<Backend, Rig>) => {
    const driver = new BackendDriver(await open(), settle);
    return { ...driver.subject, ...(await driver.counts()), driver };
  };
  type Driven = Awaited<ReturnType<typeof drive>>;

  /** Sends one order three times. On the way neither the backend nor the system may pass it. */
  async function repeat({ driver, trial, hook }: Driven, from: number, to: number, lose?: typeof loseNextAnswer) {
    if (lose) await hook('loseNextAnswer', lose);
    for (let attempt = 0; attempt < 3; attempt++) {
      await (lose && attempt === 0 ? trial.attempt(driver.order(to)) : driver.send(to));
      // After a lost answer the next order may come with no reading between.
      if (!lose) requireBetween('requested', (await driver.observe()).requested, from, to);
      if (countReplicas) requireBetween('the system', await hook('countReplicas', countReplicas), from, to);
    }
    requireBetween('requested', (await driver.observe()).requested, from, to);
    await driver.pursue(to);
  }

  async function upAndDown(driven: Driven, lose?: typeof loseNextAnswer): Promise<void> {
    await repeat(driven, driven.start, driven.high, lose);
    await repeat(driven, driven.high, driven.middle, lose);
  }

  return list({
    'observes whole counts': async (open) => new BackendDriver(await open()).observe(),

    'answers an order with the count that it accepted': async (open) => {
      const { driver, trial, start, middle } = await drive(open);
      const answer = await trial.call(driver.order(middle));
      const { requested } = await driver.observe();
      requireBetween('requested', requested, start, middle);
      if (answer?.accepted === requested) return;
      const seen = `scaleTo(${middle}) gave ${show(answer)}, and then observe gave ${requested} for requested`;
      throw breach(seen, 'return { accepted } with the count now in force, and report that as requested at once');
    },

    'sets an absolute count, up and down, however often it is sent': async (open) => upAndDown(await drive(open)),

    'does nothing once it is aborted': async (open) => {
      const { driver, trial, start, middle } = await drive(open);
      await refusesIfAborted(trial, driver.order(middle));
      await refusesIfAborted(trial, driver.reading);
      const { requested } = await driver.observe();
      if (requested === start) return;
      const seen = `An aborted scaleTo(${middle}) still took requested from ${start} to ${requested}`;
      throw breach(seen, 'heed the signal before the write, as another copy may own the target by now');
    },

    'tells ready replicas from starting ones':
      settle &&
      (async (open) => {
        const { driver, trial, start, middle } = await drive(open);
        await trial.call(driver.order(middle));
        const { requested, ready, starting } = await driver.observe();
        requireBetween('requested', requested, start, middle);
        const fix =
          'count as ready only what serves, as starting only what does not yet, and as desired what is pursued';
        if (ready >= middle || ready + starting > middle) {
          throw breach(`Right after scaleTo(${middle}), ${ready} are ready and ${starting} starting`, fix);
        }
        const isUp = (now: Capacity) => now.desired === middle && now.ready === middle && now.starting === 0;
        const last = await driver.pursue(middle, isUp);
        if (!isUp(last)) throw breach(`Settled at ${middle}, observe gave ${show(last)}`, fix);
      }),

    'brings the system itself to the count':
      countReplicas &&
      (async (open) => {
        const { driver, hook, middle, high } = await drive(open);
        for (const count of [high, middle]) {
          await driver.pursue(count);
          const has = await hook('countReplicas', countReplicas);
          if (has === count) continue;
          const fix = has > high ? ABSOLUTE : 'write each order to the system, and read requested back from it';
          throw breach(`The backend reports ${count} as requested, and the system has ${show(has)}`, fix);
        }
      }),

    'observes without writing':
      countWrites &&
      (async (open) => {
        const subject = await open();
        const before = await subject.hook('countWrites', countWrites);
        await new BackendDriver(subject).observe();
        const after = await subject.hook('countWrites', countWrites);
        if (after - before === 0) return;
        const fix = 'write only in scaleTo: observe also runs in shadow mode';
        throw breach(`In observe the writes went from ${show(before)} to ${show(after)}`, fix);
      }),

    'orders nothing twice after a lost answer':
      loseNextAnswer && (async (open) => upAndDown(await drive(open), loseNextAnswer)),

    ...hangChecks(options, async (open: Open<Backend, Rig>) => {
      const { driver, middle } = await drive(open);
      return { ...driver.subject, calls: [driver.reading, driver.order(middle)] };
    }),

    ...failureChecks(options, async (open: Open<Backend, Rig>, failing) => {
      const { driver, trial, start, middle } = await drive(open);
      await failing(driver.subject, driver.order(middle));
      const after = await trial.attempt(driver.reading);
      if (after.failed || after.value?.requested === start) return;
      const seen = `After a refused scaleTo(${middle}) from ${start}, observe gave ${show(after.value)}`;
      throw breach(seen, 'report what the system has, and throw if it cannot be read: missing is not zero');
    }),
  });
}
