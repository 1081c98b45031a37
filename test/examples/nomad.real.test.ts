import { expect, it, onTestFinished } from 'vitest';
import { startFakeNomad } from '../../packages/examples/src/nomad/fake-nomad.fixture.js';
import { describeWith } from '../programs/process.fixture.js';
import { PROMETHEUS_PROGRAMS } from '../programs/prometheus.fixture.js';
import { example, prometheusWith, runOnce, steady } from './examples.fixture.js';

describeWith(PROMETHEUS_PROGRAMS, 'the Nomad example', () => {
  it('is loaded by its module name, and scales the task group', async () => {
    const nomad = await startFakeNomad();
    onTestFinished(nomad.stop);
    const PROMETHEUS_URL = await prometheusWith(steady('whisper_requests_total', { perSecond: 27 }));

    const env = { PROMETHEUS_URL, NOMAD_ADDR: nomad.url, NOMAD_TOKEN: 'test-token' };
    const { whisper } = await runOnce(example('src/nomad/prescale.yaml'), env);

    expect(whisper).toMatchObject({ requested: 2, desired: 10, outcome: 'scaled' });
    expect(nomad.group.Desired).toBe(10);
  });
});
