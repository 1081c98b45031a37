import { describe, expect, it } from 'vitest';
import { contextAt, failureOf } from './context.fixture.js';

const MINUTE = 60_000;

/**
 * What every backend must do. `start` makes a new one, with 3 ready and room for 3 to 12, and returns:
 *
 * - `backend`
 * - `settle()`: finishes all that the system has under way.
 * - `machines()`: how many the system has or is making, by its own books. It may be a promise.
 * - `writes()`: how many writes it has had.
 * - `loseNextAnswer()`: the next write is applied, and its connection then dropped.
 * - `hang()`: no request is answered from then on.
 * - `refuseWrites(code)`: writes are refused for the reason that prescale should report as `code`.
 */
export function describeBackendContract(
  name,
  start,
  { refusals = ['rate-limited', 'busy', 'permission-denied'] } = {},
) {
  async function setUp() {
    const system = await start();
    let now = Date.UTC(2026, 0, 5);
    const context = () => contextAt((now += MINUTE));
    const observe = () => system.backend.observe(context());
    /** As the loop does: reads, and writes while the count is not the one wanted. */
    async function converge(count) {
      for (let tick = 0; tick < 20; tick++) {
        const { requested, unsettled } = await observe();
        if (requested !== count || unsettled) await system.backend.scaleTo(count, context());
        await system.settle();
      }
      return observe();
    }
    return { ...system, context, observe, converge };
  }

  describe(`${name} keeps the contract of a backend`, () => {
    it('observes without writing', async () => {
      const { observe, writes } = await setUp();
      const before = writes();
      expect(await observe()).toMatchObject({ requested: 3, desired: 3, ready: 3, starting: 0 });
      expect(writes()).toBe(before);
    });

    it('answers on acceptance, before the capacity is ready', async () => {
      const { backend, context, observe, converge } = await setUp();
      expect(await backend.scaleTo(6, context())).toEqual({ accepted: 6 });
      expect(await observe()).toMatchObject({ requested: 6, ready: 3 });
      expect(await converge(6)).toMatchObject({ requested: 6, desired: 6, ready: 6, starting: 0 });
    });

    it('comes down again', async () => {
      const { converge, machines } = await setUp();
      await converge(9);
      expect(await converge(3)).toMatchObject({ requested: 3, ready: 3, starting: 0 });
      expect(await machines()).toBe(3);
    });

    it.each([
      ['up', 3, 9],
      ['down', 9, 6],
    ])('never doubles an order that is sent again after a lost answer, going %s', async (_, from, to) => {
      const { backend, context, converge, loseNextAnswer, machines, settle } = await setUp();
      await converge(from);
      loseNextAnswer();
      const seen = [];
      for (let attempt = 0; attempt < 3; attempt++) {
        await backend.scaleTo(to, context()).catch((error) => expect(['unavailable', 'busy']).toContain(error.code));
        seen.push(await machines());
      }
      await settle();
      expect(await converge(to)).toMatchObject({ requested: to, ready: to });
      expect(seen.filter((count) => count < Math.min(from, to) || count > Math.max(from, to))).toEqual([]);
      expect(await machines()).toBe(to);
    });

    it.each(refusals)('reports a refusal as %s, and changes nothing', async (code) => {
      const { backend, context, observe, refuseWrites } = await setUp();
      refuseWrites(code);
      expect(await failureOf(() => backend.scaleTo(6, context()))).toMatchObject({ name: 'PrescaleError', code });
      expect(await observe()).toMatchObject({ requested: 3, ready: 3 });
    });

    it.each(['observe', 'scaleTo'])('gives up %s when the signal is aborted', async (method) => {
      const { backend, hang } = await setUp();
      hang();
      const controller = new AbortController();
      const context = contextAt(Date.UTC(2026, 0, 5), controller.signal);
      const failure = failureOf(() => (method === 'observe' ? backend.observe(context) : backend.scaleTo(6, context)));
      setTimeout(() => controller.abort(), 20);
      expect(await failure).toMatchObject({ code: 'aborted' });
    });
  });
}
