const [PODS, IN_A_NAMESPACE, AT_ONCE] = [5, 100, 8];

export const placeOf = (i) => ({ namespace: `team-${Math.floor(i / IN_A_NAMESPACE)}`, name: `model-${i}` });

/** Does `work` for each index below `count`, a few at a time. */
export async function forEach(count, work) {
  let next = 0;
  const worker = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

/** For each workload a Deployment, its HPA and five Ready pods. No controller runs, so they stay as they are. */
export async function populate(kube, count) {
  for (let i = 0; i < count; i += IN_A_NAMESPACE) {
    const { namespace } = placeOf(i);
    await kube.create('/api/v1/namespaces', { metadata: { name: namespace } });
    await kube.create(`/api/v1/namespaces/${namespace}/serviceaccounts`, { metadata: { name: 'default' } });
  }
  await forEach(count, async (i) => {
    const { namespace, name } = placeOf(i);
    const labels = { app: name };
    const env = Array.from({ length: 20 }, (_, n) => ({ name: `SETTING_${n}`, value: `value-${n}-of-${name}` }));
    const spec = {
      containers: [{ name: 'server', image: 'server', env, resources: { limits: { 'nvidia.com/gpu': 1 } } }],
    };
    await kube.create(`/apis/apps/v1/namespaces/${namespace}/deployments`, {
      metadata: { name },
      spec: { replicas: PODS, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
    });
    await kube.create(`/apis/autoscaling/v2/namespaces/${namespace}/horizontalpodautoscalers`, {
      metadata: { name },
      spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name }, minReplicas: PODS, maxReplicas: 50 },
    });
    const pods = `/api/v1/namespaces/${namespace}/pods`;
    for (let n = 0; n < PODS; n++) {
      await kube.create(pods, { metadata: { name: `${name}-${n}`, labels }, spec: { ...spec, nodeName: 'gpu-1' } });
      const conditions = [{ type: 'Ready', status: 'True', lastTransitionTime: new Date() }];
      await kube.patch(`${pods}/${name}-${n}/status`, { status: { phase: 'Running', conditions } });
    }
  });
}
