import type { StateStore } from '../../contracts/store.js';
import { isPrescaleError } from '../../errors.js';
import { createRandom } from '../../simulate/random.js';
import { FAIL_SETTING, failureChecks, type FaultOptions, hangChecks, refusesIfAborted } from './faults.js';
import { type ContractCheck, defineSuite, type Open } from './suite.js';
import { breach, type Call, show, threw } from './trial.js';

/** Hooks into the system behind a store. Each adds checks. `fail` makes it refuse saves, and loads too if it likes. */
export interface StoreContractOptions<Rig> extends FaultOptions<Rig> {
  /** Makes a second store on the same data, as a new process would. Adds: each sees what the other has saved. */
  reopen?: (rig: Rig) => StateStore | Promise<StateStore>;
}

const SUITE = {
  plugin: 'store',
  methods: ['load', 'save'],
  hooks: ['reopen', 'hang', 'hangAfter'],
  settings: FAIL_SETTING,
};

const KEY = 'llama';
const LOOKALIKES = [KEY, 'Llama', 'llama.format-1', 'ml/llama', 'ml-llama', 'ml_llama', 'ml llama', '模型', '羊驼'];
/** Four weeks of a few demands, with their models. */
const LARGE_BYTES = 2 ** 21;

/**
 * The checks that every state store must pass. For each, `create` makes an empty store, alone or as `{ store }` with
 * whatever the hooks need.
 *
 * @example
 * for (const { name, run } of storeContract(() => myStore({ table: newTable() }))) test(name, run);
 */
export function storeContract<Rig extends StateStore | { readonly store: StateStore }>(
  create: () => Rig | Promise<Rig>,
  options: StoreContractOptions<Rig> = {},
): ContractCheck[] {
  const list = defineSuite<StateStore, Rig>(SUITE, create, options);
  const { reopen } = options;

  async function start(open: Open<StateStore, Rig>) {
    const subject = await open();
    const { trial, plugin } = subject;
    const loading = (key: string, store = plugin): Call<Uint8Array | undefined> => ({
      label: `load(${show(key)})`,
      work: (context) => store.load(key, context),
    });
    const saving = (key: string, bytes: Uint8Array, store = plugin): Call<void> => ({
      label: `save(${show(key)}, ${show(bytes)})`,
      work: (context) => store.save(key, bytes, context),
    });
    const save = (key: string, bytes: Uint8Array, fix?: string, store = plugin) =>
      trial.call(saving(key, bytes, store), fix);
    async function expect(key: string, bytes: Uint8Array, when: string, fix: string, store = plugin) {
      const loaded = await trial.call(loading(key, store));
      if (isSame(loaded, bytes)) return loaded!;
      throw breach(`${when}, load(${show(key)}) gave ${show(loaded)}, not the ${show(bytes)} saved`, fix);
    }
    return { ...subject, loading, saving, save, expect };
  }

  return list({
    'loads nothing under a key that was never saved': async (open) => {
      const { trial, loading } = await start(open);
      const fix = 'resolve to undefined: anything else is taken for a snapshot that cannot be read';
      const result = await trial.attempt(loading(KEY));
      if (result.failed) throw threw('With nothing saved, load', result.error, fix);
      if (result.value !== undefined) throw breach(`With nothing saved, load gave ${show(result.value)}`, fix);
    },

    'keeps any bytes as they are': async (open) => {
      const { save, expect } = await start(open);
      const fix = 'keep them as binary or base64, never as text, and load them as a Uint8Array';
      await save(KEY, bytesOf(1), fix);
      await expect(KEY, bytesOf(1), 'After a save of every byte value', fix);
      const part = (): Uint8Array => bytesOf(2).subarray(100, 400);
      await save('part', part());
      await expect('part', part(), 'After a save of a subarray', 'save the bytes, not all of bytes.buffer');
    },

    'replaces what was saved, however large': async (open) => {
      const { save, expect } = await start(open);
      const large = 'take a few megabytes, in parts if the system has a limit';
      await save(KEY, bytesOf(1, LARGE_BYTES), large);
      await expect(KEY, bytesOf(1, LARGE_BYTES), 'After a large save', large);
      const whole = 'replace all that the key held';
      await save(KEY, bytesOf(2), whole);
      await expect(KEY, bytesOf(2), 'After a second, shorter save', whole);
    },

    'keeps keys apart, also when they are saved at once': async (open) => {
      const { save, expect } = await start(open);
      const fix = 'give any text its own place, as by hex or a hash, and let saves of different keys overlap';
      await Promise.all(LOOKALIKES.map((key, i) => save(key, bytesOf(i), fix)));
      for (const [i, key] of LOOKALIKES.entries()) await expect(key, bytesOf(i), `Among ${show(LOOKALIKES)}`, fix);
    },

    'shares no memory with its caller': async (open) => {
      const { save, expect } = await start(open);
      const given = bytesOf(1);
      await save(KEY, given);
      given.fill(0);
      const copy = 'copy them, as with new Uint8Array(bytes)';
      (await expect(KEY, bytesOf(1), 'Once the caller had changed the bytes that it saved', copy)).fill(0);
      await expect(KEY, bytesOf(1), 'Once the caller had changed the bytes that it loaded', copy);
    },

    'does nothing once it is aborted': async (open) => {
      const { trial, loading, saving, save, expect } = await start(open);
      await save(KEY, bytesOf(1));
      for (const call of [saving(KEY, bytesOf(2)), loading(KEY)]) await refusesIfAborted(trial, call);
      const fix = 'heed the signal before the write, as another copy may own the key by now';
      await expect(KEY, bytesOf(1), 'After an aborted save', fix);
    },

    'shares what it saves with the next process':
      reopen &&
      (async (open) => {
        const { hook, save, expect } = await start(open);
        await save(KEY, bytesOf(1));
        const second = await hook('reopen', reopen);
        await expect(KEY, bytesOf(1), 'In a second store', 'resolve save only once the system has the bytes', second);
        await save(KEY, bytesOf(2), undefined, second);
        await expect(KEY, bytesOf(2), 'After a save by a second store', 'load from the system, not from a cache');
      }),

    ...hangChecks(options, async (open: Open<StateStore, Rig>) => {
      const subject = await start(open);
      return { ...subject, calls: [subject.loading(KEY), subject.saving(KEY, bytesOf(1))] };
    }),

    ...failureChecks(options, async (open: Open<StateStore, Rig>, failing) => {
      const subject = await start(open);
      await subject.save(KEY, bytesOf(1));
      await failing(subject, subject.saving(KEY, bytesOf(2)));
      const after = await subject.trial.attempt(subject.loading(KEY));
      if (after.failed ? isPrescaleError(after.error) : isSame(after.value, bytesOf(1))) return;
      const fix = 'give the old bytes or throw a PrescaleError. Undefined lets the loop overwrite its snapshot';
      if (after.failed) throw threw('After a refused save, load', after.error, fix);
      throw breach(`After a refused save, load gave ${show(after.value)}`, fix);
    }),
  });
}

/** Every byte value, and then bytes that do not compress. */
function bytesOf(seed: number, length = 512): Uint8Array {
  const random = createRandom(seed + 1);
  return new Uint8Array(length).map((_, i) => (i < 256 ? i : random.uniform() * 256));
}

/** Not by `instanceof`, since a test runner's sandbox has a `Uint8Array` of its own. */
const isSame = (loaded: Uint8Array | undefined, saved: Uint8Array): boolean =>
  ArrayBuffer.isView(loaded) && loaded.length === saved.length && saved.every((byte, i) => loaded[i] === byte);
