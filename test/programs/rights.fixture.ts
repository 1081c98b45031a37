import { randomUUID } from 'node:crypto';
import { expect, vi } from 'vitest';
import type { Cluster } from './cluster.fixture.js';

const RBAC = '/apis/rbac.authorization.k8s.io/v1';

/** The path of a kubeconfig for a new ServiceAccount that has these Roles and ClusterRoles, and nothing else. */
export async function kubeconfigWithRoles({ kube, kubeconfigFor }: Cluster, namespace: string, roles: object[]) {
  const account = `prescale-${randomUUID().slice(0, 8)}`;
  const accounts = `/api/v1/namespaces/${namespace}/serviceaccounts`;
  await kube.create(accounts, { metadata: { name: account } });
  for (const [i, { kind = 'Role', rules }] of roles.entries()) {
    const metadata = { name: `${account}-${i}` };
    const path = kind === 'Role' ? `${RBAC}/namespaces/${namespace}/role` : `${RBAC}/clusterrole`;
    await kube.create(`${path}s`, { metadata, rules });
    await kube.create(`${path}bindings`, {
      metadata,
      roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind, name: metadata.name },
      subjects: [{ kind: 'ServiceAccount', name: account, namespace }],
    });
    await untilGranted(kube, namespace, account, rules[0]);
  }
  return kubeconfigFor((await kube.create(`${accounts}/${account}/token`, { spec: {} })).status.token);
}

/** The authoriser learns of a binding a moment after it is stored. */
function untilGranted(kube, namespace: string, account: string, { apiGroups, resources, verbs }) {
  const [resource, subresource] = resources[0].split('/');
  const resourceAttributes = { namespace, group: apiGroups[0], resource, subresource, verb: verbs[0] };
  const review = { spec: { user: `system:serviceaccount:${namespace}:${account}`, resourceAttributes } };
  const isAllowed = async () =>
    (await kube.create('/apis/authorization.k8s.io/v1/subjectaccessreviews', review)).status.allowed;
  return vi.waitFor(async () => expect(await isAllowed()).toBe(true), { timeout: 60_000, interval: 100 });
}
