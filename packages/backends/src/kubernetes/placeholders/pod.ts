import { PLACEHOLDER_LABEL } from '../objects/pods.js';
import { DEFAULTS, type PlaceholdersOptions } from './options.js';

/**
 * One placeholder. It has no controller, on purpose: a Deployment would replace one that real work has preempted,
 * and the replacement would order a node that nobody asked for.
 */
export function placeholderPod(podName: string, options: PlaceholdersOptions): object {
  const { metadata, spec } = nodeFillingPod(options);
  const priorityClassName = options.priorityClassName ?? DEFAULTS.priorityClassName;
  return { metadata: { ...metadata, name: podName }, spec: { ...spec, priorityClassName } };
}

/** The template of a pod that does nothing, and takes a node of its own. */
export function nodeFillingPod(options: PlaceholdersOptions): { metadata: object; spec: object } {
  const { name, nodeSelector, requests, tolerations = [], image } = options;
  const labels = { [PLACEHOLDER_LABEL]: name };
  const extended = Object.keys(requests).filter((resource) => resource.includes('/'));
  const onePerNode = { labelSelector: { matchLabels: labels }, topologyKey: 'kubernetes.io/hostname' };
  return {
    metadata: { labels },
    spec: {
      nodeSelector,
      terminationGracePeriodSeconds: 0,
      automountServiceAccountToken: false,
      tolerations: [...extended.map((key) => ({ key, operator: 'Exists' })), ...tolerations],
      affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [onePerNode] } },
      securityContext: { runAsNonRoot: true, runAsUser: 65535, seccompProfile: { type: 'RuntimeDefault' } },
      containers: [
        {
          name: 'pause',
          image: image ?? DEFAULTS.image,
          resources: { limits: requests },
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
        },
      ],
    },
  };
}
