import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { transformSync } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { jsonLines, spawnBin, tempFile } from '../cli.fixture.js';
import { CORE } from './plugins.fixture.js';

const page = readFileSync(new URL('../../../../docs/guides/writing-a-plugin.md', import.meta.url), 'utf8');
const block = (language) => new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(page)[1];

it("the manual's module and configuration scale a service, and keep a snapshot", async () => {
  const held = new Map([
    ['/stats', '{ "rate": 35 }'],
    ['/llama', '{ "size": 2, "up": 2 }'],
  ]);
  const server = createServer(async (request, response) => {
    if (request.method === 'PUT') held.set(request.url, await buffer(request));
    response.writeHead(held.has(request.url) ? 200 : 404).end(held.get(request.url));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const file = tempFile('prescale.yaml', block('yaml').replace(/\w+\.internal/g, `127.0.0.1:${server.address().port}`));
  tempFile('package.json', '{ "type": "module" }', file);
  tempFile('acme.js', transformSync(block('ts').replaceAll('prescale/core', CORE), { loader: 'ts' }).code, file);

  const { status, stdout, stderr } = await spawnBin(['run', file, '--once']).finished;
  expect(status, stderr).toBe(0);
  expect(jsonLines(stdout)).toMatchObject([{ requested: 2, accepted: 13, demands: { demand: { observed: 35 } } }]);
  expect(JSON.parse(held.get('/llama'))).toEqual({ size: 13 });
  expect((await spawnBin(['export', file]).finished).stdout).toMatch(/Z,35\n$/);
});
