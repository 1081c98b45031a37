import { describe, expect, it } from 'vitest';
import { jsonLines, prescale, refusal, tempFile } from '../cli.fixture.js';

/** A backend whose floor of 5 has an original of 2. */
const PLUGIN = `
const floor = ({ stuck }) => {
  let requested = 5;
  return {
    observe: async () => ({ requested, desired: 5, ready: 5, starting: 0, isFloor: true, min: 2 }),
    scaleTo: async () => ({ accepted: requested }),
    release: async () => void (stuck || (requested = 2)),
  };
};
floor.schema = { type: 'object', properties: { id: { type: 'string' }, stuck: { type: 'boolean' } } };
export const backends = { floor };
`;

const workload = (name, keys = {}, stuck = false) => ({
  ...{ name, capacityPerReplica: 1, maxReplicas: 9, backend: { floor: { id: name, stuck } }, ...keys },
  demand: { prometheus: { url: 'http://127.0.0.1:1', query: '1' } },
});

async function release(workloads, ...flags) {
  const file = tempFile('prescale.yaml', JSON.stringify({ plugins: ['./floor.mjs'], workloads }));
  tempFile('floor.mjs', PLUGIN, file);
  const { status, stderr } = await prescale('release', file, ...flags);
  return [status, ...jsonLines(stderr).map(({ code, workload }) => `${code} ${workload}`)];
}

describe('prescale release', () => {
  it('hands back a workload that has a typo too, and leaves one in shadow alone', async () => {
    const workloads = [workload('a'), workload('b', { laed: '1m' }), workload('c', { mode: 'shadow' })];
    expect(await release(workloads)).toEqual([0, 'handed-back a', 'handed-back b']);
  });

  it('hands back each tier', async () => {
    const tiers = ['spot', 'dear'].map((id, price) => ({ name: id, price, backend: { floor: { id } } }));
    const handedBack = await release([workload('a', { backend: { spill: { tiers } } })]);
    expect(handedBack).toEqual([0, 'handed-back a', 'handed-back a']);
  });

  it('fails with the name of what is left', async () => {
    expect(await release([workload('a', {}, true)], '--timeout=1s')).toEqual([1, 'not-handed-back a']);
    expect(await refusal('release', 'prescale.yaml', '--stop=prescale')).toContain('NAMESPACE/NAME');
  });
});
