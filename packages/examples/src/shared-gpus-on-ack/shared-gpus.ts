// Two small models share the cards of one ACK node pool. The pool packs their replicas card by card, and orders the nodes.
import { ack, type AckOptions } from '@prescale/backends/ack';
import { clusterPacker, scale } from '@prescale/backends/kubernetes';
import { prometheus } from '@prescale/backends/prometheus';
import { type Controller, createController } from '@prescale/core/controller';
import { auto } from '@prescale/predictors';

/** `await sharedGpus('http://prometheus:9090', { region: 'cn-hangzhou', clusterId: '…', nodePoolId: '…' }).run()` */
export function sharedGpus(prometheusUrl: string, nodePool: AckOptions): Controller {
  const { kubeConfig } = nodePool;

  /** `percentOfCard` is how much of a card's compute one replica may use. */
  const model = (name: string, percentOfCard: number) => ({
    name,
    pool: 'a10',
    demand: prometheus({
      url: prometheusUrl,
      preset: 'ack-shared-gpu',
      labels: { NamespaceName: 'vision', ContainerName: name },
    }),
    capacityPerReplica: percentOfCard,
    predictor: auto(),
    backend: scale({ namespace: 'vision', kind: 'Deployment', name, kubeConfig }),
    lead: '2m',
    maxReplicas: 24,
  });

  return createController({
    pools: [{ name: 'a10', backend: ack(nodePool), packer: clusterPacker({ kubeConfig }), lead: '15m', maxNodes: 10 }],
    workloads: [model('ocr', 25), model('detector', 50)],
  });
}
