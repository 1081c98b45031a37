import { createController } from '@prescale/core/controller';
import { expect, it, onTestFinished } from 'vitest';
import { createCertificate, createScope, describeWith } from '../../../../test/programs/process.fixture.js';
import { connectAsKeda } from './client.fixture.js';
import { serveKeda } from './index.js';

describeWith(['openssl'], 'serveKeda with TLS', () => {
  it('admits a client with a certificate, and no other', async () => {
    const scope = createScope();
    onTestFinished(scope.stop);
    const { cert, key, certFile, keyFile } = createCertificate(scope.folder);
    const controller = createController({ workloads: [] });
    const server = await serveKeda({ controller, port: 0, tls: { certFile, keyFile, clientCaFile: certFile } });
    onTestFinished(server.close);

    const ask = (tls?: string[]) => connectAsKeda(server.port, 'llama', tls).count();
    expect(await ask([cert, key, cert])).toMatch(/^NOT_FOUND/);
    expect(await ask([cert])).toMatch(/^UNAVAILABLE/);
    expect(await ask()).toMatch(/^UNAVAILABLE/);
    const swapped = { certFile: keyFile, keyFile: certFile };
    await expect(serveKeda({ controller, port: 0, tls: swapped })).rejects.toThrow('tls needs a PEM certificate');
  });
});
