import { createRequire } from 'node:module';
import { expect, it, vi } from 'vitest';
import { KEYS, startFakeAck } from './fake-ack.fixture.js';
import { authorization, sha256 } from './signer.js';

vi.stubEnv('ALIBABA_CLOUD_ECS_METADATA_DISABLED', 'true');

it("gives Alibaba's published answer", () => {
  const headers = {
    host: 'ecs.cn-shanghai.aliyuncs.com',
    'x-acs-action': 'RunInstances',
    'x-acs-version': '2014-05-26',
    'x-acs-date': '2023-10-26T10:22:32Z',
    'x-acs-signature-nonce': '3156853299f313e23d1673dc12e1703d',
    'x-acs-content-sha256': sha256(''),
  };
  const query = { RegionId: 'cn-shanghai', ImageId: 'win2019_1809_x64_dtc_zh-cn_40G_alibase_20230811.vhd' };
  const keys = { accessKeyId: 'YourAccessKeyId', accessKeySecret: 'YourAccessKeySecret' };
  expect(authorization({ method: 'POST', path: '/', query, headers, body: '' }, keys)).toBe(
    'ACS3-HMAC-SHA256 Credential=YourAccessKeyId,' +
      'SignedHeaders=host;x-acs-action;x-acs-content-sha256;x-acs-date;x-acs-signature-nonce;x-acs-version,' +
      'Signature=06563a9e1b43f5dfe96b81484da74bceab24a1d853912eee15083a6f0f3283c0',
  );
});

it("signs as Alibaba's SDK does, which can drive the fake", { timeout: 60_000 }, async () => {
  const sdk = createRequire(import.meta.url)('@alicloud/cs20151215');
  const fake = await startFakeAck();
  const client = new sdk.default({ ...KEYS, protocol: 'http', endpoint: new URL(fake.options.endpoint).host });

  const query = new sdk.DescribeClusterNodesRequest({ nodepoolId: 'np1', state: "a b!'()*~+/节点" });
  expect((await client.describeClusterNodes('c1', query)).body.nodes[0].instanceId).toBe('i-1');
  const scalingGroup = new sdk.ModifyClusterNodePoolRequestScalingGroup({ desiredSize: 5 });
  await client.modifyClusterNodePool('c1', 'np1', new sdk.ModifyClusterNodePoolRequest({ scalingGroup }));
  fake.settle();
  const removal = new sdk.RemoveNodePoolNodesRequest({ instanceIds: ['i-1', 'i-2'], drainNode: true });
  await client.removeNodePoolNodes('c1', 'np1', removal);
  fake.settle();

  expect(fake).toMatchObject({ desired: 3, undrained: [], requests: { length: 3 } });
  for (const request of fake.requests) expect(authorization(request, KEYS)).toBe(request.headers.authorization);
});
