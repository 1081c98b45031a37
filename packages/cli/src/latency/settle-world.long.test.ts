import { HOUR_MS } from '@prescale/core';
import { limitsOf } from '@prescale/core/internal';
import { describe, expect, it } from 'vitest';
import { notesOn } from './caveats.js';
import { judgeFit } from './fit/judge-fit.js';
import { END, ENGINE, recordedDays } from './recorded.fixture.js';
import { arenaFittedTo } from './world.fixture.js';
import { ordersBehind } from './world/recorded-counts.js';

function fitOf(terms, given = {}) {
  const recorded = recordedDays({ days: 1, ...terms });
  const { arena, history } = arenaFittedTo(recorded, given);
  const { trace, objective, engine } = arena.setup;
  const replay = arena.play(ordersBehind(recorded.reports, 4));
  const reports = { recorded: recorded.reports, replayed: replay.reports };
  const fit = judgeFit(reports, { limits: limitsOf(objective), goal: 0.01, stepMs: trace.stepMs });
  return { fit, engine, history, recorded, replay };
}

describe('the world that is fitted to a history', () => {
  it('has the replicas that served, and the cost of prompts that are unusually slow', () => {
    const { fit, engine, recorded, replay } = fitOf({ engine: { ...ENGINE, promptTokenMs: 0.3 } });
    expect([...replay.ready].slice(0, -1)).toEqual([...recorded.ready].slice(0, -1));
    expect(engine.promptTokenMs / 0.3).toBeCloseTo(1, 0.6);
    expect(fit.faults).toEqual([]);
  });

  it('is called poor where one engine cannot explain it', () => {
    const releases = [{ at: END - 14 * HOUR_MS, engine: { stepMs: 8 } }];
    expect(fitOf({ releases }, { stepMs: 12 }).fit.faults).toContain('perToken');
  });

  it('is said to guess at a limit that was never reached, unless that is given', () => {
    const quiet = { hpa: { minReplicas: 20 }, initialReplicas: 20 };
    const notesOf = ({ fit, history }) => {
      const run = { id: 'hpa', replicas: 20 };
      return notesOn({ hpa: {}, history }, { fit, runs: [run], comparison: { today: run, ours: run, plain: run } });
    };
    const guessed = fitOf(quiet);
    expect(guessed.engine.batch).toBeLessThan(ENGINE.batch);
    expect(notesOf(guessed)).toEqual([expect.stringMatching(/never reached a limit.*is a guess/)]);
    const told = fitOf(quiet, { batch: 100 });
    expect([told.engine.batch, notesOf(told)]).toEqual([100, []]);
  });

  it('may be of a server that does not stream', () => {
    const engine = { ...ENGINE, stepMs: 2, promptTokenMs: 0.4, outputTokenMs: 0, contextTokenMs: 0, streams: false };
    const fitted = fitOf({ engine, objective: { latency: '10s' }, hpa: { averageValue: 2 } });
    expect(fitted.engine.streams).toBe(false);
    expect(fitted.fit.latency.error).toBeLessThan(0.25);
  });
});
