import { describe, expect, it } from 'vitest';
import { minutesCsv, tempFile } from '../cli.fixture.js';
import { findingsOf, QUICK, startHistory } from '../live/live.fixture.js';
import { MODEL } from '../model.fixture.js';

const trace = () => tempFile('trace.csv', minutesCsv([20, 56, 20]));

describe('the configuration to paste', () => {
  it('marks what it cannot know, derives a maximum, and loads', async () => {
    const { workload, comments } = await findingsOf([trace(), '--capacity=10', ...QUICK]);
    expect(workload).toMatchObject({ mode: 'shadow', capacityPerReplica: 10, lead: '10m', maxReplicas: 10 });
    expect(comments).toMatch(
      /PLACEHOLDER.*\n +demand:[^]*PLACEHOLDER.*\n +backend:\n +hpa:[^]*A quarter above.*\n +maxReplicas/,
    );
    const alone = await findingsOf([trace(), '--capacity=10', ...QUICK, '--alone']);
    expect(alone.comments).toMatch(/PLACEHOLDER.*\n +backend:\n +scale:/);
  });

  it('holds every option that was given, with text as text', async () => {
    const events = [{ name: 'a: ${b} #c', start: '2025-01-01T00:30', duration: '5m', minReplicas: 3 }];
    const [modelFile, eventsFile] = [tempFile('model.json', MODEL), tempFile('events.yaml', JSON.stringify(events))];
    const flags =
      '--capacity=10 --lead=20m --timezone=Europe/Berlin --min=2 --max=9 --release-after=1h --predictor=bi-lstm';
    const { loaded } = await findingsOf([trace(), ...flags.split(' '), '--model', modelFile, '--events', eventsFile]);
    expect(loaded).toMatchObject({ lead: '20m', timezone: 'Europe/Berlin', minReplicas: 2, maxReplicas: 9 });
    expect(loaded).toMatchObject({ releaseAfter: '1h', predictor: { biLstm: { modelFile } }, events });
  });

  it("has the advice, the HPA, and that HPA's new target in its own metric", async () => {
    const { url, state } = await startHistory();
    const external = { metric: { name: 'load' }, target: { type: 'AverageValue', averageValue: '4' } };
    const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'StatefulSet', name: 'server' };
    state.hpa = { metadata: {}, spec: { scaleTargetRef, maxReplicas: 40, metrics: [{ type: 'External', external }] } };
    const argv = [url, '--query=sum(load)', '--step=30m', '--capacity=10', '--hpa=ml/llama', '--predictor=last-value'];

    const { workload, advice, comments } = await findingsOf(argv);
    const { hpaTargetUtilization, ...sizing } = advice.settings;
    expect(workload).toMatchObject({
      ...sizing,
      backend: { hpa: { namespace: 'ml', name: 'llama' } },
      maxReplicas: 40,
    });
    expect(comments).toContain(`averageValue of "load" from 4 to ${10 * hpaTargetUtilization}.`);
    expect(comments).not.toContain('PLACEHOLDER');
    const alone = await findingsOf([...argv, '--alone', '--since=1d']);
    expect(alone.workload.backend).toEqual({ scale: { namespace: 'ml', ...scaleTargetRef } });
  });
});
