import { AutoScaling } from '@aws-sdk/client-auto-scaling';
import { EC2 } from '@aws-sdk/client-ec2';
import { backendContract } from '@prescale/core/testing';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { describeWith, freePorts, startProgram } from '../../../../test/programs/process.fixture.js';
import { startServer } from '../../../../test/programs/server.fixture.js';
import { contextAt } from '../shared/context.fixture.js';
import { asg } from './index.js';

vi.stubEnv('KUBECONFIG', '/no/such/kubeconfig');
vi.stubEnv('AWS_CONFIG_FILE', '/no/such/config');
vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', '/no/such/credentials');

const account = {
  region: 'us-east-1',
  credentials: async () => ({ accessKeyId: 'testing', secretAccessKey: 'testing' }),
};

describeWith(['moto_server'], 'asg, against moto', () => {
  let moto, origin, aws, ec2;
  let serial = 0;

  beforeAll(async () => {
    const [port] = await freePorts(1);
    origin = `http://127.0.0.1:${port}`;
    // Its own thousand images take seconds to load.
    const env = { PATH: process.env.PATH, HOME: process.env.HOME, MOTO_EC2_LOAD_DEFAULT_AMIS: 'false' };
    moto = startProgram('moto_server', ['-H', '127.0.0.1', '-p', `${port}`], { env });
    await moto.until(async () => (await fetch(`${origin}/moto-api/`)).ok);
    [aws, ec2] = [AutoScaling, EC2].map(
      (Client) => new Client({ ...account, endpoint: origin, defaultsMode: 'standard' }),
    );
    await aws.createLaunchConfiguration({
      LaunchConfigurationName: 'gpu',
      ImageId: 'ami-12345678',
      InstanceType: 'g5.xlarge',
    });
  });
  afterAll(() => moto?.stop());

  /** A new group, behind a relay that counts writes and can lose an answer. */
  async function setUp({ hasPolicy = false, tags = {} } = {}) {
    const name = `gpu-${++serial}`;
    await aws.createAutoScalingGroup({
      ...{ AutoScalingGroupName: name, LaunchConfigurationName: 'gpu', AvailabilityZones: ['us-east-1a'] },
      ...{ MinSize: hasPolicy ? 1 : 0, DesiredCapacity: 1, MaxSize: 5 },
      Tags: Object.entries(tags).map(([Key, Value]) => ({ Key, Value })),
    });
    const policy = { PolicyName: name, AdjustmentType: 'ChangeInCapacity', ScalingAdjustment: -1 };
    if (hasPolicy) await aws.putScalingPolicy({ AutoScalingGroupName: name, ...policy });

    const relay = { writes: 0, isLosing: false };
    const { url, stop } = await startServer(async ({ body, headers: { authorization, ...headers } }, response) => {
      const answer = await fetch(origin, {
        method: 'POST',
        body,
        headers: { authorization, 'content-type': headers['content-type'] },
      });
      const reply = { status: answer.status, body: await answer.text() };
      if (!body.includes('Action=Describe')) relay.writes++;
      if (!relay.isLosing || !/Action=(SetDesired|Update|Terminate)/.test(body)) return reply;
      relay.isLosing = false;
      response.destroy();
    });
    onTestFinished(stop);

    const restart = (options = {}) => asg({ ...account, name, endpoint: url, ec2Endpoint: url, ...options });
    const group = async () =>
      (await aws.describeAutoScalingGroups({ AutoScalingGroupNames: [name] })).AutoScalingGroups[0];
    // moto runs no policy, so this does what one would with no load.
    const scaleIn = async () =>
      aws.setDesiredCapacity({ AutoScalingGroupName: name, DesiredCapacity: (await group()).MinSize });
    return { backend: restart(), restart, relay, group, scaleIn };
  }

  // With no hook to settle, as moto's instances are in service at once.
  describe.each([
    ['a group', false, 'DesiredCapacity'],
    ['a group with a scaling policy', true, 'MinSize'],
  ])('%s keeps the contract of a backend', (_, hasPolicy, count) => {
    const checks = backendContract(() => setUp({ hasPolicy }), {
      timeout: '100s',
      countReplicas: async ({ group }) => (await group())[count],
      countWrites: ({ relay }) => relay.writes,
      loseNextAnswer: ({ relay }) => (relay.isLosing = true),
    });
    for (const { name, run } of checks) it(name, run);
  });

  it.each([false, true])('keeps the instance that is busy by its host name (policy: %s)', async (hasPolicy) => {
    const { backend, restart, group, scaleIn } = await setUp({ hasPolicy });
    await backend.scaleTo(4, contextAt());
    expect(await group()).toMatchObject({ DesiredCapacity: 4, MinSize: hasPolicy ? 4 : 0 });
    const { InstanceId } = (await group()).Instances[1];
    const { Reservations } = await ec2.describeInstances({ InstanceIds: [InstanceId] });
    const busy = [Reservations[0].Instances[0].PrivateDnsName];
    const busyHosts = { busyHosts: async () => busy };
    await restart({ busyHosts }).scaleTo(0, contextAt());
    if (hasPolicy) await scaleIn();
    expect((await group()).Instances).toMatchObject([{ InstanceId, ProtectedFromScaleIn: true }]);
    busy.pop();
    for (let call = 0; call < 2; call++) await restart({ busyHosts }).release(contextAt());
    expect(await group()).toMatchObject({
      MinSize: +hasPolicy,
      Tags: [],
      Instances: [{ ProtectedFromScaleIn: false }],
    });
  });

  it("finds a node group's group by its tags", async () => {
    const tagsFor = (nodeGroup) => ({ 'eks:cluster-name': 'prod', 'eks:nodegroup-name': nodeGroup });
    const [other, { restart, group }] = [await setUp({ tags: tagsFor('a10') }), await setUp({ tags: tagsFor('l4') })];
    await restart({ name: undefined, cluster: 'prod', nodeGroup: 'l4' }).scaleTo(2, contextAt());
    expect([(await group()).DesiredCapacity, (await other.group()).DesiredCapacity]).toEqual([2, 1]);
  });
});
