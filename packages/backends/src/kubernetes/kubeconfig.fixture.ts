import { readFileSync } from 'node:fs';
import { KubeConfig, loadYaml, Watch } from '@kubernetes/client-node';
import { afterAll, beforeAll, vi } from 'vitest';

/** A host's own `KubeConfig`, from a file. */
export function kubeConfigFrom(path: string) {
  const config = new KubeConfig();
  config.loadFromFile(path);
  return config;
}

/** A manifest on a page of the manual, so that the tests hold it to its word. */
export function documented(name: string, page = 'kubernetes') {
  const manual = readFileSync(new URL(`../../../../docs/${page}.md`, import.meta.url), 'utf8');
  const blocks = [...manual.matchAll(/```yaml\n(.*?)```/gs)].flatMap(([, yaml]) => yaml.split('\n---\n'));
  return blocks.map((yaml) => loadYaml(yaml)).find((manifest) => manifest.metadata?.name === name);
}

export const documentedRules = (role: string, page?: string) => documented(role, page).rules;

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
