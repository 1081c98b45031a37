import { describe, expect, it } from 'vitest';
import { gpuTypeOf, isNodeReady, GPU_PROVIDERS } from './index.js';

const GKE = { 'cloud.google.com/gke-accelerator': 'a-card-of-next-year' };
const ACK = { 'aliyun.accelerator/nvidia_name': 'NVIDIA-A10' };

const node = (labels: Record<string, string>, allocatable: Record<string, string> = {}, status = 'True') => ({
  metadata: { labels },
  status: {
    allocatable: { cpu: '4', 'hugepages-2Mi': '1Gi', ...allocatable },
    conditions: [{ type: 'Ready', status }],
  },
});

describe('isNodeReady', () => {
  it.each([
    ['no GPU label', node({}), true],
    ['no status yet', {}, false],
    ['a device, but is not Ready', node(GKE, { 'nvidia.com/gpu': '1' }, 'Unknown'), false],
    ['a label and no device', node(GKE), false],
    ['an empty label and no device', node({ 'hcloud/gpu-node': '' }), false],
    ['a label and zero devices', node(GKE, { 'nvidia.com/gpu': '0' }), false],
    ['a label and only network interfaces', node(ACK, { 'aliyun/eni': '9', 'vpc.amazonaws.com/pod-eni': '9' }), false],
    ['a card of an unlisted type', node(GKE, { 'nvidia.com/gpu': '1' }), true],
    ['shared cards', node(ACK, { 'nvidia.com/gpu': '0', 'aliyun.com/gpu-mem': '22' }), true],
    ['an ASIC', node(ACK, { 'netint.ca/Quadra': '2' }), true],
    ['cards that are claimed dynamically', node({ ...GKE, 'cloud.google.com/gke-gpu-dra-driver': 'true' }), true],
    [
      "GKE's own label for dynamic claims",
      node({ ...GKE, 'cloud.google.com/gke-nvidia-gpu-dra-driver': 'true' }),
      true,
    ],
  ])('a node with %s', (_, given, isReady) => {
    expect(isNodeReady(given)).toBe(isReady);
  });

  it.each(Object.entries(GPU_PROVIDERS))("honours GKE's label on %s", (_, provider) => {
    expect(isNodeReady(node(GKE), provider)).toBe(false);
    expect(gpuTypeOf(GKE, provider)).toBe('a-card-of-next-year');
  });

  it("reads the label of the user's own provider, and not those of others", () => {
    const own = { gpuLabel: 'example.com/card', gpuTypes: ['old'] };
    expect(isNodeReady(node({ 'example.com/card': 'new' }), own)).toBe(false);
    expect(isNodeReady(node({ 'example.com/card': 'new' }, { 'amd.com/gpu': '1' }), own)).toBe(true);
    expect(isNodeReady(node(ACK), own)).toBe(true);
  });
});
