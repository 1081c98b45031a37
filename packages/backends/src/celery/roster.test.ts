import { MINUTE_MS } from '@prescale/core';
import { describe, expect, it } from 'vitest';
import { arrivalRate } from './arrivals.js';
import { countTasks, findBusyHosts, whyPartial } from './counts.js';
import { nextSurvey } from './roster.js';
import { createTally, type Worker } from './workers.js';

const queues = ['gpu'];
const of = (count: number) => Array.from({ length: count }, () => 'gpu');

function worker(host: string, { running = 0, reserved = 0, started = 0, ...rest } = {}): Worker {
  const tasks = {
    running: of(running),
    reserved: of(reserved),
    scheduled: [],
    ids: [],
    started: new Map([['render', started]]),
  };
  return { name: `w@${host}`, processes: 1, pids: '1', uptimeMs: 60 * MINUTE_MS, slots: 4, queues, ...tasks, ...rest };
}

/** The surveys of a Redis, each at its minute. */
function surveys(...calls) {
  let members = [];
  return calls.map(({ answered = [], silent = 0, suspects = [], length = 0, minute, fetched }, index) => {
    const states = new Map([['gpu', { exists: true, length, notDue: 0 }]]);
    const call = {
      time: (minute ?? index) * MINUTE_MS,
      queues: states,
      answered,
      suspects,
      fetched,
      reached: answered.length + silent,
    };
    const survey = nextSurvey(members, call, 30 * MINUTE_MS);
    members = [...survey.members];
    return survey;
  });
}
const running = (all) => all.map((survey) => countTasks(survey, queues)).map((load) => load.running);

describe('a worker that does not answer', () => {
  it('counts for two minutes after it leaves, and holds its host for longer if it had a task', () => {
    const all = surveys({ answered: [worker('a', { running: 1 }), worker('b')] }, {}, { minute: 3 }, { minute: 31 });
    expect(running(all)).toEqual([1, 1, 0, 0]);
    expect(all.map(findBusyHosts)).toEqual([['a'], ['a', 'b'], ['a'], []]);
  });

  it('counts as full while it is silent, and after the broker drops it', () => {
    const silent = { silent: 1, suspects: ['w@a'] };
    const all = surveys(
      { answered: [worker('a')] },
      silent,
      { ...silent, minute: 90 },
      { minute: 91 },
      { minute: 120 },
      { minute: 121 },
    );
    expect(running(all)).toEqual([0, 4, 4, 4, 4, 0]);
  });

  it('is not counted again for each name that crashed workers left behind', () => {
    const silent = { silent: 1, suspects: ['w@a', 'w@b', 'w@c'] };
    const all = surveys(
      { answered: [worker('a'), worker('b')] },
      { answered: [worker('b')] },
      { ...silent, minute: 5 },
    );
    expect(running(all)).toEqual([0, 0, 4]);
    expect(findBusyHosts(all[2])).toEqual(['a', 'b', 'c']);
  });

  it('does not keep a fleet from growing, though nothing is known of it', () => {
    const all = surveys({ silent: 2 }, { silent: 2, length: 5 });
    expect(all.map((survey) => countTasks(survey, queues))).toEqual([
      { missing: expect.any(String) },
      { running: 2, waiting: 5 },
    ]);
    expect(whyPartial(all[1], queues)).toContain('never answered');
    expect(() => findBusyHosts(all[1])).toThrow('never answered');
  });
});

describe('tasks that are fetched and not acknowledged', () => {
  const fetched = (ids: string, more = {}, unread = 0) => ({
    tasks: [...ids].map((id) => ({ id, queues, isDue: true, ...more })),
    unread,
  });
  const holder = worker('a', { running: 1, reserved: 2, slots: 1, ids: [...'abc'] });
  const loads = (...calls) => surveys(...calls).map((survey) => Object.values(countTasks(survey, queues)));

  it('count once, whether their worker answers, is silent, has just left or is forgotten', () => {
    const held = { fetched: fetched('abc') };
    const silent = { ...held, silent: 1, suspects: ['w@a'] };
    expect(loads({ ...held, answered: [holder] }, silent, held, { ...held, minute: 60 })).toEqual([
      [1, 2],
      [1, 2],
      [1, 2],
      [0, 3],
    ]);
  });

  it('count beside those of a live worker, unless they are of another queue or not yet due', () => {
    const beside = (more) => loads({ answered: [holder], fetched: fetched('abcxy', more) })[0];
    expect([{}, { queues: ['mail'] }, { isDue: false }].map(beside)).toEqual([
      [1, 4],
      [1, 2],
      [1, 2],
    ]);
  });

  it('make the reading partial only if more are unread than the workers hold', () => {
    const partial = (unread) =>
      whyPartial(surveys({ answered: [holder], fetched: fetched('a', {}, unread) })[0], queues);
    expect([2, 3].map(partial)).toEqual([undefined, expect.stringContaining('too many')]);
  });

  it('are no arrivals when they are restored', () => {
    const [before, after] = surveys({ fetched: fetched('abc') }, { length: 3 });
    expect(arrivalRate(before, after, { queues })).toBe(0);
  });
});

it('takes a host with only a prefetched task as busy', () => {
  expect(surveys({ answered: [worker('a', { reserved: 1 }), worker('b')] }).map(findBusyHosts)).toEqual([['a']]);
});

describe('arrivals in a minute', () => {
  const a = (state) => ({ answered: [worker('a', state)] });
  const missing = (words: string) => ({ missing: expect.stringContaining(words) });

  it.each([
    ['steady work', a({ started: 100, reserved: 2 }), { ...a({ started: 150, reserved: 4 }), length: 8 }, 1],
    ['a backlog that drains', { ...a({}), length: 90 }, a({ started: 90 }), 0],
    ['a new worker', { length: 30 }, a({ started: 60, uptimeMs: MINUTE_MS }), 0.5],
    ['an idle worker that leaves', a({ started: 500 }), { length: 6 }, 0.1],
    ['an idle worker that restarts', a({ started: 5 }), a({ started: 30, uptimeMs: 9000 }), 0.5],
    ['a busy worker that restarts', a({ running: 1 }), a({ pids: '2', uptimeMs: 9000 }), missing('stopped')],
    ['an old worker that reconnects', {}, a({ started: 9000 }), missing('came back')],
    ['a silent worker', a({}), { silent: 1, suspects: ['w@a'] }, missing('did not say')],
    ['a purge', { length: 9 }, {}, missing('without starting')],
    ['a worker with another queue', a({}), a({ queues: ['gpu', 'mail'] }), missing('give tasks')],
  ])('with %s', (_, first, second, rate) => {
    const [before, after] = surveys(first, second);
    expect(arrivalRate(before, after, { queues })).toEqual(rate);
  });

  it('counts only the named tasks of a worker with another queue', () => {
    const mixed = (render, send) => ({
      answered: [{ ...worker('a'), queues: ['gpu', 'mail'], started: new Map(Object.entries({ render, send })) }],
    });
    const [before, after] = surveys(mixed(0, 0), mixed(6, 600));
    expect(arrivalRate(before, after, { queues, tasks: ['render'] })).toBe(0.1);
  });
});

describe('replies', () => {
  const task = (id: string) => ({ id, delivery_info: { exchange: 'media', routing_key: 'key' } });
  const idle = {
    active_queues: [{ name: 'gpu', routing_key: 'key', exchange: { name: 'media' } }],
    ...{ scheduled: [], reserved: [], active: [] },
    stats: { total: {}, pool: { 'max-concurrency': 2 } },
  };
  function workersFrom(...processes: object[]) {
    const tally = createTally();
    for (const [ticket, answer] of processes.flatMap(Object.entries)) {
      tally.add({ ticket, contentType: 'application/json', body: JSON.stringify({ 'w@a': answer }) });
    }
    return tally.workers();
  }

  it('count a task once that started between two questions, under the queue of its route', () => {
    const [found] = workersFrom({ ...idle, reserved: [task('1'), task('2')], active: [task('1')] });
    expect(found).toMatchObject({ running: ['gpu'], reserved: ['gpu'] });
  });

  it('add up processes that share a name', () => {
    expect(workersFrom({ ...idle, active: [task('1')] }, idle)).toMatchObject([
      { processes: 2, slots: 4, running: ['gpu'] },
    ]);
  });

  it('leave a worker silent whose answer is an error', () => {
    expect(workersFrom({ ...idle, active: { error: 'RuntimeError()' } })).toEqual([]);
  });
});
