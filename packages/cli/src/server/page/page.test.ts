import { expect, it } from 'vitest';
import { examples, serveView, viewAfter, withStatus } from '../served.fixture.js';

it('forbids loading anything, and conceals secrets in errors', async () => {
  const [spec] = examples();
  const observe = () => Promise.reject(new Error('the token hunter2-secret was refused'));
  const view = await viewAfter(2, [{ ...spec, backend: { ...spec.world.backend, observe } }]);
  view.secrets.add('hunter2-secret', '${TOKEN}');
  const config = () => ({ error: 'line 3: hunter2-secret is no duration' });
  const response = await fetch(await serveView({ ...view, config }));
  expect(response.headers.get('content-security-policy')).toMatch(/^default-src 'none'; style-src 'sha256-/);
  const page = await response.text();
  expect(page).toContain('the token ${TOKEN} was refused');
  expect(page).toContain('line 3: ${TOKEN}');
  expect(page).not.toContain('hunter2');
});

it.each(['', '?page=-1', '?page=1e99', '?page=x&find=%zz"'])(
  'stays small with a thousand workloads, at /%s',
  async (query) => {
    const many = ([loop]) => Array.from({ length: 1000 }, (_, i) => ({ ...loop, name: `w${i}`, owned: i % 2 === 0 }));
    const response = await fetch(`${await serveView(withStatus(await viewAfter(3, examples()), many))}/${query}`);
    const page = await response.text();
    expect(response.status).toBe(200);
    expect(page.length).toBeLessThan(100_000);
    expect(page).not.toMatch(/NaN|undefined/);
    if (!query) expect(page).toContain('leaves out 500 workloads that another copy runs');
  },
);
