import { loadApiChecker } from '../google/api-checker.fixture.js';
import { refusal, startGoogleServer } from '../google/server.fixture.js';
import { createGroups, LINK } from './groups.fixture.js';

const checkers = { container: loadApiChecker('container.v1'), compute: loadApiChecker('compute.v1') };

const failure = (code, status, message, reason = undefined) => ({
  status: code,
  body: { error: { code, status, message, details: reason && [{ reason }] } },
});

export const REFUSALS = {
  busy: failure(400, 'FAILED_PRECONDITION', 'Cluster is running incompatible operation operation-1.'),
  'rate-limited': failure(429, 'RESOURCE_EXHAUSTED', 'Too many operations are running, the limit is 5.'),
  'permission-denied': failure(403, 'PERMISSION_DENIED', 'Required "container.clusters.update" permission(s).'),
  quota: failure(403, 'PERMISSION_DENIED', 'Insufficient regional quota to satisfy request: resource "NVIDIA_L4_GPUS"'),
};

/**
 * A fake GKE with one node pool, and the fake Compute Engine behind it. `sizes` has one entry for each zone, and
 * `autoscaling` is the Cluster Autoscaler's limits as the API spells them. `options` is what `gke` needs to reach it.
 *
 * Time passes only by `step()`: a write shows after one step (GKE's at once with `eager`), and an instance runs two
 * steps later. A resize's operation lasts until then, and refuses other writes as busy. The autoscaler adds no node for
 * a minimum, and removes one above it after `unneededSteps`, unless `state.busy` names it.
 */
export async function startGke({
  sizes = [3],
  autoscaling = undefined,
  eager = false,
  cluster = 'prod',
  nodePool = 'l4',
  unneededSteps = 10,
} = {}) {
  const zones = sizes.map((_, i) => `us-${'abcdef'[i]}`);
  const location = zones.length > 1 ? 'us' : zones[0];
  const state = {
    cluster,
    nodePool,
    groups: [],
    autoscaling: autoscaling && { enabled: true, ...autoscaling },
    autopilot: false,
    /** Answers to a read of the cluster, and to a listing of Compute Engine's operations. */
    clusterRefusal: undefined,
    listingRefusal: undefined,
    /** An instance that has no VM is listed without its link. */
    linksOnlyVms: false,
    /** Overrides the pool's status. */
    status: undefined,
    /** The names of the nodes that the autoscaler needs. */
    busy: [],
    /** By zone, or `*`: while set, creating an instance fails with this code. */
    creationErrors: {},
    /** For how many steps a resize waits for instances that cannot be created, before it fails. */
    patienceSteps: 35,
    /** The next operation fails with these fields, and changes nothing. */
    operationFailure: undefined,
    /** The instances that went because a size was lowered. */
    takenAtRandom: [],
  };
  const operations = [];
  const unneededFor = new Map();
  let writes = 0;
  let refused, isLosing, isHung;

  function write(accept, verb = '') {
    writes++;
    if (refused && verb.includes(refused.verb)) return refused.answer;
    const answer = accept();
    if (!isLosing) return answer;
    isLosing = false;
    return 'drop';
  }
  const groups = createGroups(state, write);
  const instances = () => state.groups.flatMap(groups.live);
  const running = () => operations.find(({ view }) => view.status !== 'DONE');

  function advance(operation) {
    const finish = (fields = {}) => void Object.assign(operation.view, { status: 'DONE' }, fields);
    if (operation.age++ === 0) {
      const fields = state.operationFailure;
      state.operationFailure = undefined;
      if (fields) return finish(fields);
      operation.apply();
    }
    const late = instances().filter(({ instanceStatus }) => instanceStatus !== 'RUNNING');
    if (operation.view.operationType !== 'SET_NODE_POOL_SIZE' || late.length === 0) return finish();
    const code = late[0].lastAttempt?.errors.errors[0].code;
    if (!code || operation.age < state.patienceSteps) return;
    const error = code.includes('QUOTA')
      ? { code: 8, message: "Not all instances running in IGM. Quota 'NVIDIA_L4_GPUS' exceeded." }
      : { code: 14, message: 'Not all instances running in IGM. Current errors: [GCE_STOCKOUT]' };
    finish({ error });
  }

  function start(operationType, apply) {
    if (running()) return REFUSALS.busy;
    const operation = {
      apply,
      age: 0,
      view: { name: `operation-${operations.length}`, operationType, status: 'RUNNING' },
    };
    operations.push(operation);
    const body = { ...operation.view };
    if (eager) advance(operation);
    return { body };
  }

  function removeUnneeded() {
    const { minNodeCount = 0, totalMinNodeCount = 0 } = state.autoscaling;
    for (const group of state.groups) {
      for (const instance of groups.live(group).filter(({ instanceStatus }) => instanceStatus === 'RUNNING')) {
        const steps = state.busy.includes(instance.name) ? 0 : (unneededFor.get(instance) ?? 0) + 1;
        unneededFor.set(instance, steps);
        const hasRoom = group.targetSize > minNodeCount && instances().length > totalMinNodeCount;
        if (steps > unneededSteps && hasRoom) groups.remove(group, (each) => each === instance);
      }
    }
  }

  function step() {
    groups.step();
    if (running()) advance(running());
    if (state.autoscaling) removeUnneeded();
  }

  function pool() {
    const urls = (of) => of.map(({ zone, name }) => `${LINK}/zones/${zone}/instanceGroupManagers/${name}`);
    const green = urls(state.groups.filter(({ colour }) => colour === 'green'));
    return {
      name: nodePool,
      status: state.status ?? (running() ? 'RECONCILING' : 'RUNNING'),
      initialNodeCount: 1,
      locations: zones,
      instanceGroupUrls: urls(state.groups),
      // GKE leaves out what is 0.
      autoscaling: Object.fromEntries(Object.entries(state.autoscaling ?? {}).filter(([, value]) => value)),
      updateInfo: green.length > 0 ? { blueGreenInfo: { greenInstanceGroupUrls: green } } : undefined,
    };
  }

  function setAutoscaling(given) {
    const { minNodeCount = 0, maxNodeCount = 0, totalMinNodeCount = 0, totalMaxNodeCount = 0 } = given;
    if (minNodeCount > maxNodeCount || totalMinNodeCount > totalMaxNodeCount || (maxNodeCount && totalMaxNodeCount)) {
      return failure(400, 'INVALID_ARGUMENT', 'The autoscaling limits are not valid.');
    }
    return start('UPDATE_CLUSTER', () => (state.autoscaling = given.enabled ? given : undefined));
  }

  function handle({ method, url, body }) {
    const path = url.pathname.replace(`/v1/projects/demo/locations/${location}/`, '');
    const setSize = () => state.groups.forEach((group) => groups.resize(group, body.nodeCount));
    switch (`${method} ${path.replace(`clusters/${cluster}`, 'cluster').replace(`/nodePools/${nodePool}`, '/pool')}`) {
      case 'GET cluster':
        if (state.clusterRefusal) return state.clusterRefusal;
        return { body: { name: cluster, autopilot: state.autopilot ? { enabled: true } : {} } };
      case 'GET cluster/pool':
        return { body: pool() };
      case 'POST cluster/pool:setSize':
        return write(() => start('SET_NODE_POOL_SIZE', setSize), 'setSize');
      case 'POST cluster/pool:setAutoscaling':
        return write(() => setAutoscaling(body.autoscaling), 'setAutoscaling');
      default: {
        const operation = operations.find(({ view }) => method === 'GET' && path === `operations/${view.name}`);
        return operation ? { body: operation.view } : failure(404, 'NOT_FOUND', 'Not found.');
      }
    }
  }

  const guarded = (answer) => (request) => {
    if (isHung) return 'hang';
    return request.headers.authorization === 'Bearer fake-token' ? answer(request) : refusal(401, 'authError');
  };

  sizes.forEach((size, i) => groups.add(zones[i], size));
  [1, 2].forEach(groups.step);
  const container = await startGoogleServer(guarded(handle), checkers.container);
  const compute = await startGoogleServer(guarded(groups.handle), checkers.compute);
  return {
    options: {
      project: 'demo',
      location,
      cluster,
      nodePool,
      endpoint: container.endpoint,
      computeEndpoint: compute.endpoint,
      credentials: { getRequestHeaders: async () => new Headers({ authorization: 'Bearer fake-token' }) },
      // Without `eager`, no wait would see an operation end.
      ...(!eager && { operationWait: '0s' }),
    },
    state,
    /** Those to GKE itself. */
    requests: container.requests,
    step,
    settle: () => Array.from({ length: 20 }).forEach(step),
    instances,
    names: () => instances().map(({ name }) => name),
    sizes: () => state.groups.map(({ targetSize }) => targetSize),
    machines: () => instances().length,
    writes: () => writes,
    beginBlueGreen: () => [...state.groups].forEach(({ zone, targetSize }) => groups.add(zone, targetSize, 'green')),
    loseNextAnswer: () => void (isLosing = true),
    hang: () => void (isHung = true),
    /** Takes a key of `REFUSALS`, an answer, or nothing to stop. `verb` limits it to `setSize` or `setAutoscaling`. */
    refuseWrites: (code, verb = '') => void (refused = code && { answer: REFUSALS[code] ?? code, verb }),
  };
}
