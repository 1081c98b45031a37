import { onTestFinished } from 'vitest';
import { startServer } from '../../../../test/programs/server.fixture.js';

export const KEYS = { accessKeyId: 'ASIATESTKEY', secretAccessKey: 'testSecret', sessionToken: 'test/Token+1=' };
export const START = Date.UTC(2026, 0, 5);
export const NO_STOCK =
  'We currently do not have sufficient g6.xlarge capacity in the Availability Zone you requested (us-east-1a). Launching EC2 instance failed.';

const ZONES = ['us-east-1a', 'us-east-1b'];
const REFUSALS = {
  'rate-limited': [400, 'Throttling', 'Rate exceeded'],
  busy: [400, 'ScalingActivityInProgress', 'Scaling activity is in progress and blocks this action'],
  'permission-denied': [403, 'AccessDenied', 'User is not authorized to perform this action'],
  quota: [400, 'LimitExceeded', 'A limit was exceeded'],
  unavailable: [503, 'ServiceUnavailable', 'Try again'],
};

function xml(value, item = 'member') {
  if (Array.isArray(value)) return value.map((one) => `<${item}>${xml(one, item)}</${item}>`).join('');
  if (value instanceof Date) return value.toISOString();
  if (typeof value !== 'object') return `${value}`.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return fields.map(([name, field]) => `<${name}>${xml(field, item)}</${name}>`).join('');
}

const invalid = (message) => Promise.reject([400, 'ValidationError', message]);

/**
 * One Auto Scaling group on loopback, with EC2's list of its instances. Time passes only in `step()`, by a minute: an
 * order takes one to get its instance and one more to be in service. A group with too many ends its oldest unprotected
 * ones. With `policy`, it pursues `load` within its bounds.
 */
export async function startFakeAws({ size = 3, min = 0, max = 12, policy = false, tags = {} } = {}) {
  let [serial, writes] = [0, 0];
  let losing: string | boolean = false;
  let stale;
  const fake = {
    now: START,
    desired: size,
    min,
    load: 0,
    stock: Infinity,
    launchFailure: NO_STOCK,
    instances: [],
    activities: [],
    tags: { ...tags },
    /** More fields of the group's description. */
    extra: {},
    /** The IDs of the instances that went, by a call or by the group's own choice. */
    ended: [],
    actions: [],
    /** Sees each request first, and may return `[status, code, message]` to refuse it, or a reply. */
    intercept: () => undefined,
    ids: () => members().map(({ InstanceId }) => InstanceId),
    protectedIds: () => members().flatMap((one) => (one.ProtectedFromScaleIn ? [one.InstanceId] : [])),
    ourTags: () => Object.fromEntries(Object.entries(fake.tags).filter(([key]) => key.startsWith('prescale/'))),
    writes: () => writes,
    machines: () => fake.desired,
    /** The next write that changes a size lands, and its answer does not. */
    loseNextAnswer: () => void (losing = true),
    /** Until the next step, reads show the group as it is now. */
    lag: () => void (stale = structuredClone(described())),
    hang: () => void (fake.intercept = () => new Promise(() => {})),
    refuseWrites: (code) =>
      void (fake.intercept = ({ Action }) => (Action.startsWith('Describe') ? undefined : REFUSALS[code])),
    refuse: (action, code) => void (fake.intercept = ({ Action }) => (Action === action ? REFUSALS[code] : undefined)),
    launch,
    step,
    settle: () => [1, 2].forEach(step),
  };
  const members = () => fake.instances.filter(({ LifecycleState }) => LifecycleState !== 'Terminating');
  const record = (Description, StatusCode, StatusMessage?) =>
    fake.activities.unshift({ Description, StatusCode, StatusMessage, StartTime: new Date(fake.now) });

  function launch(LifecycleState = 'Pending') {
    const InstanceId = `i-${`${++serial}`.padStart(17, '0')}`;
    const state = { LifecycleState, HealthStatus: 'Healthy', ProtectedFromScaleIn: false };
    fake.instances.push({ InstanceId, AvailabilityZone: ZONES[serial % 2], ...state });
    record(`Launching a new EC2 instance: ${InstanceId}`, 'Successful');
    return InstanceId;
  }

  function end(instance) {
    instance.LifecycleState = 'Terminating';
    fake.ended.push(instance.InstanceId);
    record(`Terminating EC2 instance: ${instance.InstanceId}`, 'Successful');
  }

  function step() {
    stale = undefined;
    fake.now += 60_000;
    fake.instances = members();
    for (const one of fake.instances) if (one.LifecycleState === 'Pending') one.LifecycleState = 'InService';
    if (policy) fake.desired = Math.min(max, Math.max(fake.min, fake.load));
    for (; members().length < fake.desired && fake.stock > 0; fake.stock--) launch();
    if (members().length < fake.desired) {
      record(`Launching a new EC2 instance.  Status Reason: ${fake.launchFailure}`, 'Failed', fake.launchFailure);
    }
    const open = members().filter((one) => !one.ProtectedFromScaleIn);
    open.slice(0, Math.max(0, members().length - fake.desired)).forEach(end);
  }

  const described = () => ({
    ...{ AutoScalingGroupName: 'gpu', DesiredCapacity: fake.desired, MinSize: fake.min, MaxSize: max },
    Instances: fake.instances,
    Tags: Object.entries(fake.tags).map(([Key, Value]) => ({ Key, Value })),
    ...fake.extra,
  });
  const listIn = (query, pattern) => Object.keys(query).flatMap((key) => (pattern.test(key) ? [key] : []));
  const tagsIn = (query) =>
    listIn(query, /^Tags\.member\.\d+\.Key$/).map((key) => {
      const field = (name) => query[key.replace(/Key$/, name)];
      return { key: field('Key'), value: field('Value'), spreads: field('PropagateAtLaunch') };
    });

  const ACTIONS = {
    DescribeAutoScalingGroups(query) {
      const isNamed = [undefined, 'gpu'].includes(query['AutoScalingGroupNames.member.1']);
      const isTagged = listIn(query, /^Filters\.member\.\d+\.Name$/).every(
        (key) => fake.tags[query[key].replace('tag:', '')] === query[key.replace(/Name$/, 'Values.member.1')],
      );
      // A filter is applied to each page, so the first may be empty.
      if (query['Filters.member.1.Name'] && !query.NextToken) return { AutoScalingGroups: [], NextToken: 'more' };
      return { AutoScalingGroups: isNamed && isTagged ? [stale ?? described()] : [] };
    },
    DescribePolicies: () => ({ ScalingPolicies: [{ PolicyType: 'TargetTrackingScaling', Enabled: policy }] }),
    DescribeScalingActivities: () => ({ Activities: fake.activities.slice(0, 100) }),
    SetDesiredCapacity({ DesiredCapacity }) {
      if (+DesiredCapacity < fake.min || +DesiredCapacity > max) return invalid('The value is outside the bounds');
      fake.desired = +DesiredCapacity;
    },
    UpdateAutoScalingGroup({ MinSize }) {
      if (+MinSize > max) return invalid('Max bound must be greater than or equal to min bound');
      [fake.min, fake.desired] = [+MinSize, Math.max(+MinSize, fake.desired)];
    },
    TerminateInstanceInAutoScalingGroup({ InstanceId, ShouldDecrementDesiredCapacity }) {
      // The worst that AWS could do: one that is already going counts again.
      const instance = fake.instances.find((one) => one.InstanceId === InstanceId);
      const decrement = Number(ShouldDecrementDesiredCapacity === 'true');
      if (!instance) return invalid('Instance Id not found');
      if (fake.desired - decrement < fake.min) return invalid("That would violate the group's min size constraint");
      fake.desired -= decrement;
      end(instance);
    },
    SetInstanceProtection(query) {
      const ids = listIn(query, /^InstanceIds\./).map((key) => query[key]);
      const named = fake.instances.filter((one) => ids.includes(one.InstanceId) && one.LifecycleState === 'InService');
      if (ids.length > 50 || named.length < ids.length) return invalid('Too many instances, or one is not in service');
      for (const one of named) one.ProtectedFromScaleIn = query.ProtectedFromScaleIn === 'true';
    },
    CreateOrUpdateTags(query) {
      if (tagsIn(query).some(({ value, spreads }) => value.length > 256 || spreads !== 'false'))
        return invalid('Bad tag');
      for (const { key, value } of tagsIn(query)) fake.tags[key] = value;
    },
    DeleteTags: (query) => tagsIn(query).forEach(({ key }) => delete fake.tags[key]),
  };

  /** The instance with the serial number N has the address 10.0.0.N. */
  function describeInstances(query) {
    const addresses = listIn(query, /^Filter\.1\.Value\./).map((key) => query[key]);
    const all = fake.ids().map((instanceId) => ({ instanceId, privateIpAddress: `10.0.0.${+instanceId.slice(2)}` }));
    const instancesSet = all.filter(({ privateIpAddress }) => addresses.includes(privateIpAddress));
    return xml({ DescribeInstancesResponse: { reservationSet: [{ instancesSet }] } }, 'item');
  }

  async function answer(query) {
    const { Action } = query;
    const intercepted = await fake.intercept(query);
    if (Array.isArray(intercepted)) throw intercepted;
    if (intercepted) return intercepted;
    if (Action === 'DescribeInstances') return { body: describeInstances(query) };
    return { body: xml({ [`${Action}Response`]: { [`${Action}Result`]: (await ACTIONS[Action](query)) ?? {} } }) };
  }

  const server = await startServer(async ({ body, headers }, response) => {
    const query = Object.fromEntries(new URLSearchParams(body));
    if (!headers.authorization?.includes(`Credential=${KEYS.accessKeyId}/`)) return { status: 403, body: '' };
    fake.actions.push(query.Action);
    if (!query.Action.startsWith('Describe')) writes++;
    const reply = await answer(query).catch(([status, Code, Message]) => ({
      status,
      body: xml({ ErrorResponse: { Error: { Type: 'Sender', Code, Message }, RequestId: 'r-1' } }),
    }));
    if (!losing || !/^(SetDesired|Update|Terminate)/.test(query.Action))
      return { ...reply, headers: { 'Content-Type': 'text/xml' } };
    losing = false;
    response.destroy();
  });
  onTestFinished(server.stop);

  while (fake.instances.length < size) launch('InService');
  const options = { region: 'us-east-1', name: 'gpu', endpoint: server.url, ec2Endpoint: server.url };
  return Object.assign(fake, { options: { ...options, credentials: async () => KEYS } });
}
