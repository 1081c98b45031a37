import { PrescaleError } from '../../index.js';
import { sourceContract } from '../index.js';
import { itCatches, reach } from './mistakes.fixture.js';

const reportOf = ({ time, value }, limits) => ({
  ...{ time, replicas: 2, arrived: value, finished: value, inputTokens: 900, cachedTokens: 600, cacheUse: 0.4 },
  firstToken: { meanMs: 300, within: [{ ms: limits.firstToken, share: 0.99 }] },
});

/** A correct source, of which `flaw(sound, samples)` replaces parts. */
function start(samples, flaw = () => ({})) {
  const system = { fault: undefined };
  const sound = {
    kind: 'arrivals',
    read: ({ signal }) => reach(system, signal).then(() => samples.at(-1) ?? { missing: 'no series' }),
    history: ({ from, to }, { signal }) =>
      reach(system, signal).then(() => samples.filter(({ time }) => time >= from && time <= to)),
    readServers: (limits, context) => sound.read(context).then((one) => (one.missing ? one : reportOf(one, limits))),
    serverHistory: (limits, range, context) =>
      sound.history(range, context).then((all) => all.map((one) => reportOf(one, limits))),
  };
  return { system, source: { ...sound, ...flaw(sound, samples) } };
}

const hooks = {
  keepsTimes: true,
  hasHistory: true,
  hasServers: true,
  hang: ({ system }) => (system.fault = 'hang'),
  hangAfter: ({ system }, answered) => Object.assign(system, { fault: 'hang', answered }),
  fail: { unavailable: ({ system }) => (system.fault = new PrescaleError('unavailable', 'it is down')) },
};
const suiteOf = (flaw?, options?) => sourceContract((samples) => start(samples, flaw), { ...hooks, ...options });
const bareOf = (flaw?, options?) => sourceContract((samples) => start(samples, flaw).source, options);

const reading = (change, recover?) => (sound) => ({
  read: (context) => sound.read(context).then((sample) => change(sample, context), recover),
});
const loading = (change, recover?) => (sound, held) => ({
  history: (range, context) => sound.history(range, context).then((samples) => change(samples, range, held), recover),
});
const reporting = (change) => (sound) => ({
  readServers: (...args) => sound.readServers(...args).then((report) => ({ ...report, ...change(report) })),
});
const recalling = (change) => (sound) => ({ serverHistory: (...args) => sound.serverHistory(...args).then(change) });
const histogram = (...pairs) =>
  reporting(() => ({ firstToken: { within: pairs.map(([ms, share]) => ({ ms, share })) } }));
const same = (answer) => answer;

function zeroFilled(samples, { from, to, stepMs }) {
  const times = Array.from({ length: (to - from) / stepMs + 1 }, (_, i) => from + i * stepMs);
  return times.map((time) => samples.find((sample) => sample.time === time) ?? { time, value: 0 });
}

const carriedOn = (samples, range) =>
  zeroFilled(samples, range).map(({ time }) => ({ ...samples.findLast((sample) => sample.time <= time), time }));

// prettier-ignore
itCatches({ suiteOf, bareOf }, [
  ['has no known kind', () => ({ kind: 'rate' }), 'kind', /"rate".*arrivals, concurrency/],
  ['gives a bare number', reading(({ value }) => value), 'present value', /read gave 7.*return \{ time, value \}/],
  ['gives the value as text', reading(({ time, value }) => ({ time, value: `${value}` })), 'present value', /"value":"7".*as a number/],
  ['gives no time', reading(({ value }) => ({ value })), 'present value', /give as time when it was measured/],
  ['gives the time in seconds', reading(({ time, value }) => ({ time: time / 1000, value })), 'present value', /epoch milliseconds/],
  ['takes zero for missing', reading((sample) => (sample.value ? sample : { missing: 'none' })), 'true zero', /"missing".*idle replicas never go/],
  ['gives zero for missing', reading(({ value = 0 }, { now }) => ({ time: now, value })), 'never as zero', /"value":0.*return \{ missing/],
  ['gives NaN for missing', reading(({ value }, { now }) => ({ time: now, value: Number(value) })), 'never as zero', /"value":"NaN".*return \{ missing/],
  ['trips over an empty answer', reading(({ time, value }) => ({ time, value: value.valueOf() })), 'never as zero', /read failed: Cannot read.*return \{ missing/],
  ['ignores the signal', (sound) => ({ read: () => sound.read({}) }), 'once it is aborted', /read went ahead.*pass context.signal/],
  ['keeps the signal from its request', (sound) => ({ history: (range) => sound.history(range, {}) }), 'under way', /waiting for history.*pass context.signal/],
  ['keeps the signal from its second page', (sound) => ({ history: (range, context) => sound.history(range, context).then(() => sound.history(range, {})) }), 'later request', /waiting for history.*request number 2/],
  ['turns an abort into an answer', reading(same, () => ({ missing: 'aborted' })), 'under way', /let the abort reject/],
  ['dates an old sample now', reading(({ value }, { now }) => ({ time: now, value })), 'old sample', /a day before.*own time/],
  ['lacks the history that it claims', () => ({ history: undefined }), 'its history', /leave out hasHistory/],
  ['gives no array', loading(() => undefined), 'its history', /gave undefined.*return an array/],
  ['gives the newest first', loading((samples) => samples.reverse()), 'its history', /sort it oldest first/],
  ['repeats a sample between pages', loading((samples) => [samples[0], ...samples]), 'its history', /each time once/],
  ['ignores the range', loading((_, __, held) => held), 'its history', /keep to the times from range.from/],
  ['leaves out the end of the range', loading((samples) => samples.slice(0, -1)), 'its history', /lacks.*range.to included/],
  ['fills gaps with zeros', loading(zeroFilled), 'its history', /"value":0\}, 1m into a gap.*leave gaps out/],
  ['carries a value through a gap', loading(carriedOn), 'its history', /16m into a gap.*leave gaps out/],
  ['is a step out', loading((samples) => samples.map(({ time, value }) => ({ time, value: value + 1 }))), 'its history', /where the system has 6/],
  ['lacks the reports that it claims', () => ({ readServers: undefined }), 'servers are doing', /leave out hasServers/],
  ['reports requests a minute', reporting(({ arrived }) => ({ arrived: 60 * arrived })), 'servers are doing', /"arrived":420.*requests a second/],
  ['dates a report in seconds', reporting(({ time }) => ({ time: time / 1000 })), 'servers are doing', /epoch milliseconds/],
  ['gives the cache in percent', reporting(() => ({ cacheUse: 40 })), 'servers are doing', /40 is not a possible cacheUse/],
  ['leaves cached tokens out of the prompt', reporting(() => ({ inputTokens: 300 })), 'servers are doing', /in inputTokens too/],
  ['gives bounds in seconds', histogram([1, 0.9], [2.5, 0.99]), 'servers are doing', /the limit, 2000.*in milliseconds/],
  ['gives each bucket alone', histogram([1000, 0.9], [2500, 0.09]), 'servers are doing', /includes the shares before it/],
  ['reports no servers as idle ones', () => ({ readServers: async (_, { now }) => ({ time: now, arrived: 0, finished: 0 }) }), 'unmeasured', /readServers gave.*return \{ missing/],
  ['has no replicas in past reports', recalling((all) => all.map((one) => ({ ...one, replicas: undefined }))), 'past reports', /give replicas/],
  ['gives the newest report first', recalling((all) => all.reverse()), 'past reports', /serverHistory.*sort it oldest first/],
  ['keeps the signal from its reports', (sound) => ({ readServers: (limits) => sound.readServers(limits, {}) }), 'under way', /waiting for readServers/],
  ['takes a failure for no past reports', (sound) => ({ serverHistory: (...args) => sound.serverHistory(...args).catch(() => []) }), 'refusal', /serverHistory gave \[\] though/],
  ['reads a failure as zero', reading(same, () => ({ time: 0, value: 0 })), 'refusal', /"value":0\} though the system refused/],
  ['takes a failure for an empty history', loading(same, () => []), 'refusal', /history gave \[\] though the system refused/],
  ['throws a plain error', reading(same, () => Promise.reject(new Error('fetch failed'))), 'refusal', /no code.*PrescaleError\('unavailable'/],
]);
