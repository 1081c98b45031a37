import { readdirSync, readFileSync } from 'node:fs';
import { KubeConfig, loadYaml, Watch } from '@kubernetes/client-node';
import { afterAll, beforeAll, vi } from 'vitest';

/** A host's own `KubeConfig`, from a file. */
export function kubeConfigFrom(path: string) {
  const config = new KubeConfig();
  config.loadFromFile(path);
  return config;
}

const DOCS = new URL('../../../../docs/', import.meta.url);

/** The manual's one manifest of that name, so that the tests hold it to its word. */
export function documented(name: string) {
  const pages = readdirSync(DOCS, { recursive: true }).filter((page) => page.endsWith('.md'));
  const found = pages
    .flatMap((page) => [...readFileSync(new URL(page, DOCS), 'utf8').matchAll(/```yaml\n(.*?)```/gs)])
    .flatMap(([, yaml]) => yaml.split('\n---\n'))
    .filter((yaml) => yaml.includes(name))
    .map((yaml) => loadYaml(yaml))
    .filter((manifest) => manifest.metadata?.name === name);
  if (found.length !== 1) throw new Error(`The manual has ${found.length} manifests named ${name}`);
  return found[0];
}

export const documentedRules = (role: string) => documented(role).rules;

/** For each verb of each rule, the rules without it. */
export function withEachRightRemoved(rules) {
  return rules.flatMap((rule) =>
    rule.verbs.map((verb) => ({
      verb,
      resource: rule.resources[0],
      rules: rules
        .map((other) => (other === rule ? { ...rule, verbs: rule.verbs.filter((kept) => kept !== verb) } : other))
        .filter(({ verbs }) => verbs.length > 0),
    })),
  );
}

/** For tests that read an edit at once, which a watch would bring a moment later: no watch gets an answer. */
export function withoutWatches() {
  let spy;
  beforeAll(() => void (spy = vi.spyOn(Watch.prototype, 'watch').mockImplementation(() => new Promise(() => {}))));
  afterAll(() => spy.mockRestore());
}

export { loadYaml };
