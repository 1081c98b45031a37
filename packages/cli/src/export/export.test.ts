import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileStore } from '@prescale/backends/file';
import { createAutoscaler } from '@prescale/core';
import { createVirtualClock } from '@prescale/core/testing';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { prescale, refusal, tempFile } from '../cli.fixture.js';
import { startServices } from '../run/services.fixture.js';
import { read } from '../trace/reading.fixture.js';

/** A configuration whose workload `a` has seen five minutes of these demands, with a gap at each end and one inside. */
async function observe(names = ['demand'], sides = ['p99, "ms"']) {
  const { workload, configure } = await startServices();
  const config = configure(workload('a'), workload('new'));
  const folder = join(dirname(config), 'prescale.state');
  const clock = createVirtualClock(Date.UTC(2025, 0, 1));
  const source = (...values) => ({
    kind: 'arrivals',
    async read({ now }) {
      const value = values[new Date(now).getUTCMinutes()];
      return value === undefined ? { missing: 'a gap' } : { time: now, value };
    },
  });
  const demand = (scale) => ({
    source: source(undefined, 0.1 * scale, undefined, 30 * scale),
    sides: Object.fromEntries(sides.map((name) => [name, source(1, 2, 3)])),
    capacityPerReplica: 1,
  });
  const loop = createAutoscaler({
    name: 'a',
    clock,
    store: fileStore({ folder }),
    demands: Object.fromEntries(names.map((name, i) => [name, demand(i + 1)])),
    backend: { observe: async () => ({ requested: 1, desired: 1, ready: 1, starting: 0 }), scaleTo: async () => ({}) },
    mode: 'shadow',
    maxReplicas: 50,
  });
  for (let minute = 0; minute < 5; minute++) await loop.tick().then(() => clock.advance(60_000));
  return { config, snapshot: join(folder, 'a.snapshot') };
}

describe('observed demand', () => {
  it('is exported as CSV, which backtest reads as it does the snapshot', async () => {
    const { config, snapshot } = await observe();
    const { stdout } = await prescale('export', config, '--workload=a');
    expect(stdout.split('\n')).toEqual([
      'timestamp,value,"p99, ""ms"""',
      '2025-01-01T00:01:00Z,0.1,2',
      '2025-01-01T00:02:00Z,,3',
      '2025-01-01T00:03:00Z,30,',
      '',
    ]);
    const backtest = (file) => prescale('backtest', file, '--capacity=1', '--json');
    expect(await backtest(snapshot)).toEqual({ ...(await backtest(tempFile('a.csv', stdout))), status: 0 });
    expect(await refusal('train', snapshot)).toBe(
      (await refusal('train', tempFile('a.csv', stdout))).replace(/\S+a\.csv/, snapshot),
    );
  });

  it('has names that a spreadsheet shows as text, and that are read back as they were', async () => {
    const risky = ['=1+1', '=HYPERLINK("x","y")', '+a', '-a', '@a', '\t=a', ' a ', '＝a', "'=a", '#a', '007', '1e5'];
    const plain = ['a-b', '5xx', "'quoted'"];
    const { config } = await observe(undefined, [...risky, ...plain]);
    const { stdout } = await prescale('export', config, '--workload=a');
    expect(parse(stdout)[0]).toEqual(['timestamp', 'value', ...risky.map((name) => `'${name}`), ...plain]);
    expect(Object.keys((await read(stdout)).trace.sides)).toEqual([...risky, ...plain]);
  });

  it('needs --demand if there are several', async () => {
    const { config, snapshot } = await observe(['gpu', 'cpu']);
    expect(await refusal('export', config, '--workload=a')).toMatch(
      /--demand is required, and must be one of [gc]pu, [gc]pu/,
    );
    expect(await refusal('backtest', snapshot, '--capacity=1')).toContain('prescale export CONFIG --demand');
    expect((await prescale('export', config, '--workload=a', '--demand', 'cpu')).stdout).toContain('00:03:00Z,60,');
  });

  it("comes from this version's snapshot after a rollback", async () => {
    const { config, snapshot } = await observe();
    const bytes = readFileSync(snapshot);
    writeFileSync(snapshot, Buffer.from(bytes).fill(2, 4, 5));
    expect(await refusal('export', config, '--workload=a')).toContain('its format is version 2');
    writeFileSync(snapshot.replace(/snapshot$/, 'format-1.snapshot'), bytes);
    expect((await prescale('export', config, '--workload=a')).stdout).toContain('00:03:00Z,30,');
  });

  it('says why there is none', async () => {
    const { config, snapshot } = await observe();
    expect(await refusal('export', config, '--workload=b')).toContain('--workload must be one of a, new');
    expect(await refusal('export', config)).toContain('--workload is required, and must be one of a, new');
    expect(await refusal('export', config, '--workload=new')).toContain('new has no snapshot');
    writeFileSync(snapshot, readFileSync(snapshot).subarray(0, -1));
    expect(await refusal('export', config, '--workload=a')).toContain('its checksum is wrong');
    expect(await refusal('backtest', snapshot, '--capacity=1')).toContain('its checksum is wrong');
  });
});
