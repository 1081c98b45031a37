import { expect, it } from 'vitest';
import { PrescaleError } from '../../index.js';
import { backendContract } from '../index.js';
import { itCatches, never, reach } from './mistakes.fixture.js';

/** A correct backend, of which `flaw(sound, system)` replaces methods. */
function start(flaw = () => ({})) {
  const system = { size: 2, ready: 2, writes: 0, fault: undefined, losesAnswer: false };
  const sound = {
    async observe({ signal }) {
      await reach(system, signal);
      const { size, ready } = system;
      return { requested: size, desired: size, ready, starting: Math.max(0, size - ready) };
    },
    async scaleTo(count, { signal }) {
      await reach(system, signal);
      Object.assign(system, { size: count, writes: system.writes + 1 });
      if (!system.losesAnswer) return { accepted: count };
      system.losesAnswer = false;
      throw new PrescaleError('unavailable', 'the connection was dropped');
    },
  };
  return { system, backend: { ...sound, ...flaw(sound, system) } };
}

const hooks = {
  settle: ({ system }) => (system.ready = system.size),
  countReplicas: ({ system }) => system.size,
  countWrites: ({ system }) => system.writes,
  loseNextAnswer: ({ system }) => (system.losesAnswer = true),
  hang: ({ system }) => (system.fault = 'hang'),
  hangAfter: ({ system }, answered) => Object.assign(system, { fault: 'hang', answered }),
  fail: { quota: ({ system }) => (system.fault = new PrescaleError('quota', 'no GPUs are left')) },
};
const suiteOf = (flaw?, options?) => backendContract(() => start(flaw), { ...hooks, ...options });
const bareOf = (flaw?, options?) => backendContract(() => start(flaw).backend, options);

const observing = (change) => (sound) => ({
  observe: (context) => sound.observe(context).then((capacity) => ({ ...capacity, ...change(capacity) })),
});
const ordering = (order) => (sound, system) => ({
  scaleTo: async (count, context) =>
    order((next = count, given = context) => sound.scaleTo(next, given), { count, context, system }),
});
const failingWith = (error) => ordering((send) => send().catch(() => Promise.reject(error)));

function addsToWhatItRemembers(sound, system) {
  let known = system.size;
  return {
    async scaleTo(count, context) {
      await sound.scaleTo(system.size + count - known, context);
      return { accepted: (known = count) };
    },
  };
}

function onlyRemembers(sound, system) {
  let requested = system.size;
  return { ...observing(() => ({ requested }))(sound), scaleTo: async (count) => ({ accepted: (requested = count) }) };
}

// prettier-ignore
itCatches({ suiteOf, bareOf }, [
  ['gives a fraction', observing(() => ({ ready: 1.5 })), 'whole counts', /gave 1.5 for ready.*whole number/],
  ['gives text', observing(() => ({ requested: '2' })), 'whole counts', /gave "2" for requested/],
  ['leaves out a count', observing(() => ({ starting: undefined })), 'whole counts', /undefined for starting/],
  ['has a maximum below its minimum', observing(() => ({ min: 3, max: 2 })), 'whole counts', /2 for max.*at least 3/],
  ['adds the count', ordering((send, { count, system }) => send(system.size + count)), 'absolute', /scaleTo\(8\) from 2, requested went to 10.*rather than add/],
  ['adds one for each order', ordering((send, { system }) => send(system.size + 1)), 'absolute', /requested went to 9.*rather than add/],
  ['never shrinks', ordering((send, { count, system }) => send(Math.max(count, system.size))), 'absolute', /scaleTo\(5\) from 8, requested is 8.*up or down/],
  ['adds to a count that it remembers', addsToWhatItRemembers, 'lost answer', /the system went to 14.*rather than add/],
  ['waits until the replicas are ready', ordering((send) => send().then(never)), 'accepted', /waiting for scaleTo\(5\).*once the order is accepted/],
  ['answers with nothing', ordering(async (send) => void (await send())), 'accepted', /gave undefined.*return \{ accepted \}/],
  ['accepts more than it ordered', ordering((send, { count }) => send(count - 1).then(() => ({ accepted: count }))), 'accepted', /\{"accepted":5\}, and then observe gave 4.*now in force/],
  ['reports the ready ones as requested', observing(({ ready }) => ({ requested: ready })), 'accepted', /report that as requested at once/],
  ['ignores the signal in scaleTo', ordering((send) => send(undefined, {})), 'once it is aborted', /scaleTo\(5\) went ahead.*pass context.signal/],
  ['ignores the signal in observe', (sound) => ({ observe: () => sound.observe({}) }), 'once it is aborted', /observe went ahead.*pass context.signal/],
  ['looks at the signal after its write', ordering((send, { context }) => send(undefined, {}).finally(() => context.signal.throwIfAborted())), 'once it is aborted', /from 2 to 5.*before the write/],
  ['keeps the signal from its request', ordering((send, { context }) => (context.signal.throwIfAborted(), send(undefined, {}))), 'under way', /waiting for scaleTo\(5\), whose signal was aborted.*pass context.signal/],
  ['passes the signal to its read, and not to its write', ordering((send, { system, context }) => reach(system, context.signal).then(() => send(undefined, {}))), 'later request', /waiting for scaleTo\(5\), whose signal was aborted at its request number 2.*every request/],
  ['adds the count, which is no fault of its counting', ordering((send, { count, system }) => send(system.size + count)), 'starting ones', /rather than add/],
  ['takes ordered for ready', observing(({ requested }) => ({ ready: requested, starting: 0 })), 'starting ones', /5 are ready.*only what serves/],
  ['counts the ready ones as starting too', observing(({ requested }) => ({ starting: requested })), 'starting ones', /2 are ready and 5 starting/],
  ['never sees a replica become ready', observing(() => ({ ready: 0 })), 'starting ones', /Settled at 5.*"ready":0/],
  ['never tells the system', onlyRemembers, 'system itself', /the system has 2.*write each order/],
  ['writes in observe', (sound) => ({ observe: (context) => sound.scaleTo(2, context).then(() => sound.observe(context)) }), 'without writing', /from 0 to 1.*only in scaleTo/],
  ['throws a plain error', failingWith(new Error('HTTP 403')), 'refusal', /no code: HTTP 403.*PrescaleError\('quota'/],
  ['gives the wrong code', failingWith(new PrescaleError('busy', 'No')), 'refusal', /the code busy.*PrescaleError\('quota'/],
  ['swallows a refusal', ordering((send, { count }) => send().catch(() => ({ accepted: count }))), 'refusal', /though the system refused/],
  ['retries for ever', ordering((send) => send().catch(never)), 'refusal', /waiting.*Leave retries to the loop/],
  ['reads a failure as no replicas', (sound) => ({ observe: (context) => sound.observe(context).catch(() => ({ requested: 0 })) }), 'refusal', /"requested":0.*missing is not zero/],
]);

it('lists no check whose hook is absent', () => {
  expect([bareOf().length, bareOf(undefined, { hang() {} }).length, suiteOf().length]).toEqual([4, 5, 11]);
});

it('asks for room to grow', async () => {
  const [, { run }] = bareOf(observing(() => ({ max: 3 })));
  await expect(run()).rejects.toThrow('at 2 of at most 3.\nFix: start it with room for 2 more');
});

it('does not pass a call that never met the hang', async () => {
  const { run } = bareOf(undefined, { hang() {} }).at(-1);
  await expect(run()).rejects.toThrow('make hang leave every request unanswered');
});
