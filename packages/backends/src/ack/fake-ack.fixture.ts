import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { authorization, sha256 } from './signer.js';

export const KEYS = { accessKeyId: 'STS.testKeyId', accessKeySecret: 'testSecret', securityToken: 'test/Token+1=' };
export const NO_STOCK = { code: 'OperationDenied.NoStock', message: 'The requested resource is sold out' };
export const NO_QUOTA = { code: 'QuotaExceed.ElasticQuota', message: 'No vCPUs are left in this account' };

const POOL = '/clusters/c1/nodepools/np1';
const REFUSALS = {
  'rate-limited': [400, { Code: 'Throttling.User', Message: 'Slow down' }, { 'x-acs-retry-after': '1500' }],
  busy: [400, { code: 'InvalidNodePoolStatus', message: 'The node pool is not active' }],
  'permission-denied': [403, { code: 'StatusForbidden', message: 'RAM policy Forbidden', requestId: 'R1' }],
  stockout: [403, NO_STOCK],
  quota: [403, NO_QUOTA],
};

/**
 * One node pool of ACK on loopback. Time passes only in `step()`: an order takes one to get its machines and one more
 * to boot them. With `autoScaling`, as `{ min_instances, max_instances }`, nodes above the minimum go unless `inUse`.
 */
export async function startFakeAck({ size = 3, autoScaling = undefined, pageLimit = 4 } = {}) {
  let serial = 0;
  const nonces = new Set();
  const tasks = new Map();
  const fake = {
    nodes: [],
    desired: size,
    autoScaling,
    state: 'active',
    inUse: 0,
    stock: Infinity,
    shortage: NO_STOCK,
    /** IDs of the instances whose drain fails. */
    undrainable: [],
    /** IDs of the serving instances that went without a drain. */
    undrained: [],
    /** Set to keep a removal out of all answers until it is over. */
    lagging: false,
    requests: [],
    /** May return `[status, body, headers]` to answer in the fake's place. */
    intercept: () => undefined,
    writes: () => fake.requests.filter(({ method }) => method !== 'GET').length,
    machines: () => Math.max(target(), fake.nodes.filter(({ state }) => state !== 'removing').length),
    loseNextAnswer: () => void (losing = true),
    hang: () => void (hanging = true),
    refuseWrites: (code) => void (fake.intercept = ({ method }) => (method === 'GET' ? undefined : REFUSALS[code])),
    addNode,
    step,
    settle: () => [1, 2].forEach(step),
  };
  let losing = false;
  let hanging = false;
  const target = () => (fake.autoScaling ? Math.max(fake.autoScaling.min_instances, fake.inUse) : fake.desired);

  function addNode(fields = {}) {
    const names = { instance_id: `i-${++serial}`, node_name: `cn-test.10.0.0.${serial}`, host_name: `iZ${serial}Z` };
    fake.nodes.push({ ...names, state: 'running', node_status: 'Ready', ...fields });
  }

  function finishRemoval(task) {
    const going = fake.nodes.filter((node) => task.ids.includes(node.instance_id));
    if (task.ids.some((id) => fake.undrainable.includes(id))) {
      for (const node of going) node.state = 'running';
      if (!fake.lagging) fake.desired += going.length;
      return Object.assign(task, { state: 'fail', error: { code: 'DrainFailed', message: 'A budget forbids it' } });
    }
    if (fake.lagging) fake.desired -= going.length;
    if (!task.drain) fake.undrained.push(...task.ids);
    fake.nodes = fake.nodes.filter((node) => !going.includes(node));
    task.state = 'success';
  }

  function step() {
    const running = () => [...tasks.values()].filter(({ state }) => state === 'running');
    running()
      .filter((task) => task.ids)
      .forEach(finishRemoval);
    for (const node of fake.nodes) {
      if (node.state === 'initial') Object.assign(node, { state: 'running', node_status: 'Ready' });
    }
    for (; fake.nodes.length < target() && fake.stock > 0; fake.stock--) {
      addNode({ state: 'initial', node_status: 'Unknown' });
    }
    const surplus = fake.nodes.splice(0, Math.max(0, fake.nodes.length - target()));
    if (!fake.autoScaling) fake.undrained.push(...surplus.map((node) => node.instance_id));
    const outcome = fake.nodes.length < target() ? { state: 'fail', error: fake.shortage } : { state: 'success' };
    for (const task of running()) Object.assign(task, outcome);
    fake.state = 'active';
  }

  function startTask(state, fields = {}) {
    const id = `T-${tasks.size + 1}`;
    tasks.set(id, { state: 'running', ...fields });
    fake.state = state;
    return [200, { task_id: id }];
  }

  function modify({ scaling_group, auto_scaling }) {
    if (scaling_group && fake.autoScaling) return [400, { code: 'InvalidDesiredSizeOrCount.NotNull' }];
    if (auto_scaling && !(auto_scaling.enable && auto_scaling.min_instances <= auto_scaling.max_instances)) {
      return [400, { code: 'InvalidParameter' }];
    }
    if (auto_scaling) fake.autoScaling = auto_scaling;
    else fake.desired = scaling_group.desired_size;
    return startTask('scaling');
  }

  function remove(query) {
    const ids = JSON.parse(query.instance_ids);
    const going = fake.nodes.filter((node) => ids.includes(node.instance_id));
    if (going.length !== ids.length) return [404, { code: 'InstanceNotFound' }];
    if (!fake.lagging) {
      for (const node of going) node.state = 'removing';
      fake.desired -= ids.length;
    }
    return startTask(fake.lagging ? 'active' : 'removing', { ids, drain: query.drain_node === 'true' });
  }

  function answer({ action, method, path, query, body }) {
    if (method !== 'GET' && fake.state !== 'active') return REFUSALS.busy;
    switch (`${action} ${method} ${path}`) {
      case `DescribeClusterNodePoolDetail GET ${POOL}`: {
        const status = { state: fake.state, total_nodes: fake.nodes.length };
        const auto_scaling = { enable: Boolean(fake.autoScaling), ...fake.autoScaling };
        return [200, { status, auto_scaling, scaling_group: fake.autoScaling ? {} : { desired_size: fake.desired } }];
      }
      case 'DescribeClusterNodes GET /clusters/c1/nodes': {
        const all = query.nodepool_id === 'np1' ? fake.nodes : [];
        const length = Math.min(pageLimit, Number(query.pageSize ?? 10));
        const end = Number(query.pageNumber ?? 1) * length;
        return [200, { nodes: all.slice(end - length, end), page: { total_count: all.length } }];
      }
      case `ModifyClusterNodePool PUT ${POOL}`:
        return modify(JSON.parse(body));
      case `RemoveNodePoolNodes DELETE ${POOL}/nodes`:
        return remove(query);
    }
    const task = action === 'DescribeTaskInfo' && tasks.get(path.replace('/tasks/', ''));
    return task ? [200, { state: task.state, error: task.error }] : [404, { code: 'ErrorNotFound' }];
  }

  function checkSignature(request) {
    const { headers, body } = request;
    if (headers.authorization !== authorization(request, KEYS) || headers['x-acs-content-sha256'] !== sha256(body)) {
      return [400, { Code: 'SignatureDoesNotMatch', Message: `The server signed ${JSON.stringify(headers)}` }];
    }
    if (headers['x-acs-security-token'] !== KEYS.securityToken) return [400, { Code: 'InvalidSecurityToken.Expired' }];
    if (!/^[\d-]+T[\d:]+Z$/.test(headers['x-acs-date'])) return [400, { Code: 'InvalidTimeStamp.Format' }];
    if (nonces.has(headers['x-acs-signature-nonce'])) return [400, { Code: 'SignatureNonceUsed' }];
    nonces.add(headers['x-acs-signature-nonce']);
  }

  const server = createServer(async (incoming, outgoing) => {
    const body = Buffer.concat(await incoming.toArray()).toString();
    if (hanging) return;
    const { method, headers } = incoming;
    const url = new URL(incoming.url, 'http://127.0.0.1');
    const [path, query] = [decodeURIComponent(url.pathname), Object.fromEntries(url.searchParams)];
    const request = { action: headers['x-acs-action'], method, path, query, headers, body };
    fake.requests.push(request);
    const [status, payload, extra] = checkSignature(request) ?? fake.intercept(request) ?? answer(request);
    if (losing && method !== 'GET') {
      losing = false;
      return void incoming.socket.destroy();
    }
    outgoing.writeHead(status, { 'content-type': 'application/json', ...extra });
    outgoing.end(typeof payload === 'string' ? payload : JSON.stringify(payload));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());

  while (fake.nodes.length < size) addNode();
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const credentials = { getCredential: async () => KEYS };
  return Object.assign(fake, {
    options: { region: 'cn-test', clusterId: 'c1', nodePoolId: 'np1', endpoint, credentials },
  });
}
