import { PrescaleError } from '../../index.js';
import { storeContract } from '../index.js';
import { itCatches, reach } from './mistakes.fixture.js';

/** A correct store, of which `flaw(sound, system)` replaces methods. */
function start(flaw = () => ({})) {
  const system = { data: new Map(), fault: undefined };
  const sound = {
    load: (key, { signal }) => reach(system, signal).then(() => system.data.get(key)?.slice()),
    save: (key, bytes, { signal }) =>
      reach(system, signal).then(() => void system.data.set(key, new Uint8Array(bytes))),
  };
  const open = () => ({ ...sound, ...flaw(sound, system) });
  return { system, open, store: open() };
}

const hooks = {
  reopen: ({ open }) => open(),
  hang: ({ system }) => (system.fault = 'hang'),
  hangAfter: ({ system }, answered) => Object.assign(system, { fault: 'hang', answered }),
  fail: { unavailable: ({ system }) => (system.fault = new PrescaleError('unavailable', 'it is down')) },
};
const suiteOf = (flaw?, options?) => storeContract(() => start(flaw), { ...hooks, ...options });
const bareOf = (flaw?, options?) => storeContract(() => start(flaw).store, options);

const loading = (change, recover?) => (sound) => ({
  load: (key, context) => sound.load(key, context).then(change, recover),
});
const saving =
  (change) =>
  (sound, { data }) => ({
    save: async (key, bytes, context) => sound.save(key, change(bytes, data.get(key) ?? []), context),
  });
const keyedBy = (change) => (sound) => ({
  load: (key, context) => sound.load(change(key), context),
  save: (key, bytes, context) => sound.save(change(key), bytes, context),
});
const fail = (message) => {
  throw new Error(message);
};

function rewritesAllKeys(_, system) {
  return {
    async save(key, bytes) {
      const all = await Promise.resolve(new Map(system.data));
      system.data = all.set(key, bytes);
    },
  };
}

function caches(sound) {
  const cache = new Map();
  return {
    load: async (key, context) => cache.get(key) ?? sound.load(key, context),
    save: (key, bytes, context) => sound.save(key, bytes, context).then(() => void cache.set(key, bytes)),
  };
}

function deletesFirst(sound, { data }) {
  return {
    load: async (key) => data.get(key),
    save: (key, bytes, context) => (data.delete(key), sound.save(key, bytes, context)),
  };
}

// prettier-ignore
itCatches({ suiteOf, bareOf }, [
  ['gives empty bytes for an absent key', loading((bytes) => bytes ?? new Uint8Array()), 'never saved', /gave 0 bytes.*resolve to undefined/],
  ['gives null for an absent key', loading((bytes) => bytes ?? null), 'never saved', /gave null.*resolve to undefined/],
  ['throws for an absent key', loading((bytes) => bytes ?? fail('ENOENT')), 'never saved', /ENOENT.*resolve to undefined/],
  ['keeps bytes as text', saving((bytes) => Buffer.from(Buffer.from(bytes).toString())), 'any bytes', /never as text/],
  ['loads a plain array', loading((bytes) => [...bytes]), 'any bytes', /as a Uint8Array/],
  ['saves the whole buffer', saving(({ buffer }) => new Uint8Array(buffer)), 'any bytes', /gave 512 bytes, not the 300.*bytes.buffer/],
  ['takes only a megabyte', saving((bytes) => (bytes.length > 2 ** 20 ? fail('too large') : bytes)), 'however large', /too large.*in parts/],
  ['leaves the end of a longer value', saving((bytes, old) => Buffer.concat([bytes, Buffer.from(old.slice(bytes.length))])), 'however large', /shorter save.*replace all/],
  ['ignores case', keyedBy((key) => key.toLowerCase()), 'keys apart', /load\("llama"\) gave 512 bytes.*its own place/],
  ['replaces odd characters', keyedBy((key) => key.replace(/\W/g, '-')), 'keys apart', /load\("ml\/llama"\).*its own place/],
  ['loses saves that overlap', rewritesAllKeys, 'keys apart', /gave undefined.*overlap/],
  ["keeps the caller's buffer", (_, { data }) => ({ save: async (key, bytes) => void data.set(key, bytes) }), 'no memory', /that it saved.*copy them/],
  ['hands out its own buffer', (_, { data }) => ({ load: async (key) => data.get(key) }), 'no memory', /that it loaded.*copy them/],
  ['ignores the signal', (sound) => ({ save: (key, bytes) => sound.save(key, bytes, {}) }), 'once it is aborted', /save.*went ahead.*pass context.signal/],
  ['looks at the signal after its write', (sound) => ({ save: (key, bytes, { signal }) => sound.save(key, bytes, {}).then(() => signal.throwIfAborted()) }), 'once it is aborted', /aborted save.*before the write/],
  ['keeps the signal from a write that follows a read', (sound) => ({ save: (key, bytes, context) => sound.load(key, context).then(() => sound.save(key, bytes, {})) }), 'later request', /waiting for save.*request number 2/],
  ['keeps the signal from its request', (sound) => ({ load: (key) => sound.load(key, {}) }), 'under way', /waiting for load.*pass context.signal/],
  ['keeps all in its process', () => start().store, 'next process', /second store.*gave undefined.*once the system has the bytes/],
  ['loads from a cache', caches, 'next process', /not from a cache/],
  ['swallows a failed save', (sound) => ({ save: (...given) => sound.save(...given).catch(() => {}) }), 'refusal', /though the system refused/],
  ['takes a failed load for an absent key', loading(undefined, () => undefined), 'refusal', /load gave undefined.*overwrite its snapshot/],
  ['fails a load with no code', loading(undefined, () => fail('EIO')), 'refusal', /EIO.*throw a PrescaleError/],
  ['deletes before it writes', deletesFirst, 'refusal', /load gave undefined.*give the old bytes/],
]);
