import type { Mode } from '../contracts/mode.js';
import { PrescaleError, toPrescaleError } from '../errors.js';
import { failure } from '../frame/calls.js';
import type { Frame } from '../frame/frame.js';
import { askOwns } from '../loop/ask-owns.js';
import { checkMode } from '../loop/loop-options.js';
import { systemClock } from '../time/clock.js';
import type { Controller } from './controller.js';
import { createGroup, type Group, type ControllerLoop } from './create-group.js';
import { groupsOf, isSameButForModes } from './grouping.js';
import { carryModesOver, inheritModes, modesIn } from './modes.js';
import { checkControllerOptions, checkSpec, type ControllerOptions, type ControllerSpec } from './options.js';
import { Runner } from './runner.js';
import { shareSlices } from './slices.js';
import { Succession } from './succession.js';
import { createTurns } from './turns.js';
import { Watch } from './watch.js';

/**
 * Makes the loops of several workloads, with the pools of nodes that they run on and the budgets that they share.
 *
 * Ticks are spaced 50 ms apart, or evenly over a minute, and first ticks 15 ms. Four loops at a time load a long
 * history. One that has waited ten seconds decides without it, and asks again at its next tick.
 *
 * @example
 * createController({
 *   pools: [{ name: 'l4', backend: gke(nodePool), packer: clusterPacker(), lead: '20m', maxNodes: 40 }],
 *   workloads: [{ name: 'llama', pool: 'l4', lead: '3m', ...options }],
 * });
 */
export function createController(options: ControllerOptions): Controller {
  checkControllerOptions(options);
  const { clock: given = systemClock, store, owns: isLeader, ownership, ...initial } = options;
  const { clock, isBusy } = shareSlices(given);
  const owns = ownership ? ownership.owns.bind(ownership) : isLeader && (() => isLeader());
  const succession = store ? undefined : new Succession();
  const shared = {
    clock,
    store,
    owns,
    takeTurn: createTurns(clock, isBusy),
    leftTo: (loop: string) => succession?.leftTo(loop),
  };
  const watch = new Watch(clock, (group) => !owns || group.perCopy || askOwns(() => owns(group.options.name)) === true);
  const runner = new Runner(clock, (group) => watch.forget(group));
  /** The names of the groups that the ownership has given to this copy. */
  const assigned = new Set<string>();
  let groups = new Map<string, Group>();
  let isRunning = false;
  let starting: Promise<void> | undefined;
  let modeForAll: Mode | undefined;
  /** The groups that updates have replaced, until they have stopped. Only then may their loops start again. */
  const leaving = new Map<Group, Promise<void>>();

  const loops = (): ControllerLoop[] => [...groups.values()].flatMap((group) => group.loops);
  const isAssigned = (group: Group): boolean => !ownership || group.perCopy || assigned.has(group.options.name);
  const allHaveLeft = (): Promise<unknown> => Promise.all(leaving.values());

  function startWhatIsDue(): void {
    if (!isRunning) return;
    const saving = new Set([...leaving.keys()].flatMap((group) => group.loops.map(({ name }) => name)));
    const due = [...groups.values()].filter(isAssigned);
    const total = due.reduce((sum, group) => sum + group.loops.length, 0);
    let place = 0;
    for (const group of due) {
      if (!group.loops.some(({ name }) => saving.has(name))) runner.start(group, place, total);
      place += group.loops.length;
    }
  }

  async function retire(group: Group): Promise<void> {
    // The end of a run saves, but loops that the host ticks have no such end.
    await Promise.all([runner.stop(group), isRunning || saveAll(group.loops)]);
    succession?.forget(group, loops());
    leaving.delete(group);
    startWhatIsDue();
  }

  function tellOwnership(): void {
    try {
      if (isRunning) ownership?.onUpdate?.();
    } catch (thrown) {
      watch.say(failure('ownership-failed', 'Could not tell the ownership of an update', toPrescaleError(thrown)));
    }
  }

  function adopt(spec: ControllerSpec): Group[] {
    const next = groupsOf(spec).map((options) => {
      const old = groups.get(options.name);
      return { options, group: old && isSameButForModes(old.options, options) ? old : createGroup(options, shared) };
    });
    const before = groups;
    groups = new Map(next.map(({ options, group }) => [options.name, group]));
    const modes = modesIn([...before.values()]);
    for (const { options, group } of next) {
      group.options = options;
      if (before.get(options.name) !== group) {
        inheritModes(modes, group);
        watch.follow(group);
        succession?.follow(group);
      }
      carryModesOver(modes, group, modeForAll);
    }
    return [...before].filter(([name, group]) => groups.get(name) !== group).map(([, group]) => group);
  }

  adopt(initial);
  return {
    get loops() {
      return loops();
    },
    frames$: watch.frames.asObservable(),
    events$: watch.events.asObservable(),
    status: () => [...groups.values()].flatMap((group) => watch.statusOf(group, !isRunning || isAssigned(group))),

    setMode(mode, name) {
      checkMode(mode);
      if (name === undefined) modeForAll = mode;
      const chosen = loops().filter((loop) => name === undefined || loop.name === name);
      if (chosen.length === 0 && name !== undefined)
        throw new PrescaleError('not-found', `No workload or pool is named ${name}`);
      for (const loop of chosen) loop.setMode(mode);
    },

    update(spec) {
      checkSpec(spec);
      const replaced = adopt(spec);
      const names = new Set(loops().map(({ name }) => name));
      for (const gone of replaced.flatMap((group) => group.loops).filter(({ name }) => !names.has(name))) {
        if (gone.mode === 'off') continue;
        const message = `${gone.name} is no longer scaled, and its capacity stays as it is. Mode off hands it back`;
        watch.say({ level: 'warning', code: 'loop-removed', message }, gone);
      }
      for (const group of replaced) leaving.set(group, retire(group));
      startWhatIsDue();
      tellOwnership();
      return allHaveLeft().then(() => {});
    },

    async tick() {
      while (leaving.size > 0) await allHaveLeft();
      return tickOnce(loops());
    },

    async save() {
      await Promise.all([allHaveLeft(), saveAll(loops())]);
    },

    async run({ signal = new AbortController().signal } = {}) {
      if (signal.aborted) return;
      isRunning = true;
      startWhatIsDue();
      const stopped = new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true })).then(() => {
        isRunning = false;
        return runner.stopAll();
      });
      const handedOver = ownership?.run({
        groups: () => [...groups].filter(([, { perCopy }]) => !perCopy).map(([name]) => name),
        loopsOf: (group) => groups.get(group)?.loops.map(({ kind, name }) => `${kind}/${name}`) ?? [],
        start(name) {
          assigned.add(name);
          // A takeover starts hundreds in a row, and each look goes through all groups.
          starting ??= Promise.resolve().then(() => {
            starting = undefined;
            startWhatIsDue();
          });
        },
        async stop(name) {
          assigned.delete(name);
          const group = groups.get(name);
          await Promise.all([allHaveLeft(), group && runner.stop(group)]);
        },
        clock,
        signal,
        emit: (notice) => watch.say(notice),
      });
      await Promise.all([stopped, handedOver]);
    },
  };
}

function saveAll(loops: readonly ControllerLoop[]): Promise<unknown> {
  return Promise.all(loops.map((loop) => loop.save()));
}

async function tickOnce(loops: readonly ControllerLoop[]): Promise<Record<string, Frame>> {
  const ticks = new Map<ControllerLoop, Promise<Frame>>();
  for (const loop of loops) {
    const tenants = loop.kind === 'pool' ? loops.filter(({ pool }) => pool === loop.name) : [];
    ticks.set(
      loop,
      Promise.all(tenants.map((tenant) => ticks.get(tenant)!)).then(() => loop.tick()),
    );
  }
  return Object.fromEntries(
    await Promise.all([...ticks].map(async ([{ name }, frame]) => [name, await frame] as const)),
  );
}
