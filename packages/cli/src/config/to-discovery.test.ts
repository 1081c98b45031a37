import { describe, expect, it } from 'vitest';
import { refusal, tempFile } from '../cli.fixture.js';
import { loadConfig } from './load-config.fixture.js';

const prometheus = { url: 'http://127.0.0.1:1', preset: 'vllm' };
const fileWith = (more = {}) =>
  tempFile(
    'prescale.yaml',
    JSON.stringify({ discovery: { namespaces: ['ml'], sources: { vllm: { prometheus } }, ...more } }),
  );

describe('a file with discovery', () => {
  it('needs no workloads, and has none to backtest', async () => {
    expect((await loadConfig(fileWith())).controller.loops).toEqual([]);
    expect(await refusal('backtest', fileWith())).toContain('it lists no workloads');
  });

  it.each([
    [{ defaults: { source: 'tgi' } }, 'discovery.defaults.source must name one of the sources'],
    [{ defaults: { predictor: 'best' } }, 'discovery.defaults.predictor must be'],
    [{ offers: { ml: { pools: ['l4'] } } }, "discovery.offers.ml.pools[0] must name one of the file's pools"],
    [{ offers: { other: {} } }, 'discovery.offers.other is not one of the namespaces'],
    [{ kinds: [{ kind: 'Model' }] }, 'discovery.kinds[0].apiVersion is required'],
    [{ sources: { a: { prometheus: { url: prometheus.url } } } }, 'discovery.sources.a.prometheus.preset is required'],
    [{ sources: { a: { prometheus: { ...prometheus, caFile: 'absent' } } } }, 'caFile must name a readable file'],
    [{ sources: { a: { prometheus: { ...prometheus, labels: { namespace: 'ml' } } } } }, 'labels.namespace cannot be'],
    [{ sources: { a: { prometheus: { ...prometheus, labels: { p: 'x*' } }, podLabel: 'p' } } }, 'labels.p cannot be'],
  ])("has the operator's own mistakes refused at once (%#)", async (more, words) => {
    await expect(loadConfig(fileWith(more))).rejects.toThrow(words);
  });
});
