import { readFileSync } from 'node:fs';
import { KubeConfig, loadYaml } from '@kubernetes/client-node';

/** A host's own `KubeConfig`, from a file. */
export function kubeConfigFrom(path: string) {
  const config = new KubeConfig();
  config.loadFromFile(path);
  return config;
}

/** The rules of a Role in the manual, so that the tests hold it to its word. */
export function documentedRules(role: string) {
  const manual = readFileSync(new URL('../../../../docs/kubernetes.md', import.meta.url), 'utf8');
  const manifests = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => loadYaml(yaml));
  return manifests.find(({ metadata }) => metadata?.name === role).rules;
}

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
