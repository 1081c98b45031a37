import { GPU, startMachines } from '../inventory/machines.fixture.js';

const gpusOf = ({ spec }) => Number(spec.containers[0].resources?.limits?.[GPU] ?? 0);

/**
 * Stands in for a node autoscaler that knows CapacityBuffers, and acts at each `step`. It places the pods that wait, and
 * then each chunk on a node of its own. It launches the nodes that this takes, and at once removes those left empty.
 */
export function startBufferController(cluster, namespace, name, ofMachines = {}) {
  const { kube } = cluster;
  const labels = { pool: `${namespace}-${name}` };
  const machines = startMachines(cluster, labels, ofMachines);
  const buffers = `/apis/autoscaling.x-k8s.io/v1beta1/namespaces/${namespace}/capacitybuffers`;
  const [path, core] = [`${buffers}/${name}`, `/api/v1/namespaces/${namespace}`];
  const named = async (list, name) => (await kube.get(`${list}?fieldSelector=metadata.name=${name}`)).items[0];
  const buffer = () => named(buffers, name);
  const template = async () => (await named(`${core}/podtemplates`, `prescale-${name}`))?.template;
  const cloud = { stock: Infinity };
  let launched = 0;

  /** Gives the GPUs of each chunk. */
  async function answer(now) {
    const { spec } = (await buffer()) ?? {};
    if (!spec) return [];
    const pod = (await named(`${core}/podtemplates`, spec.podTemplateRef.name))?.template;
    const [status, reason] = pod ? ['True', 'Resolved'] : ['False', 'PodTemplateNotFound'];
    const conditions = [
      { type: 'ReadyForProvisioning', status, reason, message: reason, lastTransitionTime: new Date(now) },
    ];
    await kube.patch(`${path}/status`, { status: { replicas: spec.replicas, conditions } });
    return pod?.spec.nodeSelector.pool === labels.pool ? Array(spec.replicas).fill(gpusOf(pod)) : [];
  }

  async function step(now) {
    const chunks = await answer(now);
    const pods = (await kube.get(`${core}/pods`)).items.filter(({ spec }) => spec.nodeSelector?.pool === labels.pool);
    const nodes = machines.names().map((name) => {
      return { name, used: pods.reduce((sum, pod) => sum + (pod.spec.nodeName === name ? gpusOf(pod) : 0), 0) };
    });
    function place(gpus, isChunk) {
      const fits = ({ used, hasChunk }) => used + gpus <= machines.cards && !(isChunk && hasChunk);
      if (!nodes.some(fits) && nodes.length < cloud.stock) {
        nodes.push({ name: `${labels.pool}-${launched++}`, used: 0 });
        machines.launch(nodes.at(-1).name, now);
      }
      const node = nodes.find(fits);
      if (node) Object.assign(node, { used: node.used + gpus, hasChunk: isChunk });
    }
    for (const pod of pods) if (!pod.spec.nodeName) place(gpusOf(pod), false);
    for (const gpus of chunks) place(gpus, true);
    await Promise.all(
      nodes.filter(({ used, hasChunk }) => used === 0 && !hasChunk).map(({ name }) => machines.remove(name)),
    );
    await machines.boot(now);
  }
  return { path, buffers, labels, cloud, machines, buffer, template, step };
}
