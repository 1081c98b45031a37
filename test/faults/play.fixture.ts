import { createVirtualClock } from '@prescale/core/testing';
import { createPlugins, MINUTE } from './plugins.fixture.js';
import { createSchedule } from './schedule.fixture.js';

const HOLD_TICKS = 5;

/** Plays one schedule through `core`'s live loop, and gives a line for each rule that was broken. */
export async function play(core, seed: number) {
  const { options, replicas, ticks } = createSchedule(seed);
  const world = { minute: 0, tick: ticks[0], writes: [], struck: new Set() };
  const { fleet, plugins, pause } = createPlugins(core, world, replicas);
  const clock = { ...createVirtualClock(Date.UTC(2026, 0, 5)), pause };
  const said = [];
  const start = () => {
    const exactly = { capacityPerReplica: 1, targetUtilization: 1, releaseAfter: `${HOLD_TICKS}m`, timeout: '1s' };
    const loop = core.createAutoscaler({ ...plugins, ...exactly, ...options, clock });
    loop.events$.subscribe(({ code }) => said.push(code));
    return loop;
  };

  const rows = [];
  let loop = start();
  for (const [minute, tick] of ticks.entries()) {
    Object.assign(world, { minute, tick, writes: [], struck: new Set(), isStuck: false });
    const due = clock.now() + (tick.jumpMinutes ?? 0) * MINUTE;
    clock.set(due);
    if (tick.restarts) loop = start();
    const before = fleet.requested;
    const frame = await finish(loop.tick(), clock, Object.values(tick).includes('hangs'));
    rows.push({ ...tick, ...world, before, after: fleet.requested, frame, said: said.splice(0) });
    clock.set(due + MINUTE);
  }
  return rulesBrokenIn(rows, options).map((line) => `seed ${seed}: ${line}`);
}

/** Lets time pass for a tick that waits on something which hangs. */
async function finish(ticking, clock, mayHang) {
  let isDone = !mayHang;
  void ticking.then(() => (isDone = true));
  while (!isDone) await clock.advance(5000);
  return ticking;
}

function rulesBrokenIn(rows, { minReplicas, maxReplicas, scaleUpPerMinute, burstScaleUpPerMinute }) {
  const broken = [];
  const limited = (count) => Math.min(maxReplicas, Math.max(minReplicas, count));
  for (const [i, row] of rows.entries()) {
    const rule = (name, holds) => holds || broken.push(`${name}, at tick ${i}`);
    // A small jump forward cannot be told from a late tick, so it may take that much off a hold.
    const recent = rows.slice(Math.max(0, i - HOLD_TICKS + 1), i + 1);
    const held = recent.some(({ jumpMinutes }) => jumpMinutes === 2) ? [row] : recent;
    for (const { from, to } of row.writes) {
      rule('limits', to >= minReplicas && to <= maxReplicas);
      rule('rate', to - from <= Math.ceil(row.frame.plan.burst ? burstScaleUpPerMinute : scaleUpPerMinute));
      if (to >= from) continue;
      rule('fell on missing data', !held.some(({ source, read }) => source || read));
      rule(
        'fell below a recent need',
        held.every(({ need }) => to >= Math.min(from, limited(need))),
      );
    }
    // Fractions of a replica add up, and so does the one that each start or small jump may add.
    const hour = rows.slice(Math.max(0, i - 59), i + 1);
    const added = hour.reduce((sum, { before, after }) => sum + Math.max(0, after - before), 0);
    const extra = hour.filter(({ restarts, jumpMinutes }) => restarts || jumpMinutes).length;
    rule('rate over an hour', added <= burstScaleUpPerMinute * hour.length + 1 + extra);
    for (const part of row.struck) rule(`silent fault of the ${part}`, isReported(part, rows, i));
  }

  const { need, after, frame } = rows.at(-1);
  const isWell = frame.errors.length === 0 && frame.forecasts.demand?.fallback !== 'failed';
  if (!isWell || after !== limited(need)) broken.push(`no recovery: ${after} for a need of ${need}`);
  return broken;
}

/** A damaged snapshot shows only when it is read, and an absurd forecast only once it can be scored. */
function isReported(part, rows, i) {
  const { said, frame, ...row } = rows[i];
  if (['damages', 'absurd'].includes(row[part])) return true;
  if (row[part] === 'partial') return rows.slice(0, i + 1).some((one) => one.said.includes('signal-partial'));
  if (part === 'source')
    return (
      frame.demands.demand.missing !== undefined &&
      rows.slice(0, i + 1).some((one) => one.said.includes('signal-missing'))
    );
  if (part === 'predictor') return rows.slice(0, i + 1).some((one) => one.said.includes('predictor-failed'));
  const codes = { read: ['backend-failed'], write: ['write-failed'], store: ['save-failed', 'restore-failed'] }[part];
  return codes.some((code) => said.includes(code));
}
