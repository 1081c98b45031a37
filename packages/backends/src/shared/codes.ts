// The codes of the backends' notices, each with its levels, as core's contracts/codes.ts has core's.
import type { CodeAt } from '@prescale/core/internal';

/** Permissions */
interface Permissions {
  /**
   * From `prescale check`: a backend, packer, store or ownership lacks the permission in `data`. For an optional one it
   * is a warning.
   */
  'permission-missing': 'error' | 'warning';
  /** From `prescale check`: it could not find out about the permissions that the message names. */
  'permissions-unverified': 'info';
}

/**
 * Prometheus
 *
 * @see docs/integrations/prometheus.md
 */
interface Prometheus {
  /** The server sent warnings with an answer. */
  'prometheus-warning': 'warning';
  /** Samples are overdue by more than a quarter of `maxAge`, so demand is read as of the newest. */
  'samples-late': 'warning';
  /** The server refuses the extra queries, so late samples and failed scrapes go unnoticed. */
  'staleness-unchecked': 'warning';
}

/**
 * Kubernetes
 *
 * @see docs/integrations/kubernetes.md
 */
interface Kubernetes {
  /** Someone put `minReplicas` back to the original. The floor is restored. */
  'hpa-floor-reverted': 'warning';
  /** Someone set any other `minReplicas`. Their value becomes the original. */
  'hpa-minimum-changed': 'warning';
  /** The original is lost or unreadable. The present floor becomes the original, until you set `minReplicas`. */
  'hpa-annotation-damaged': 'warning';
  /** For five minutes an HPA whose scale-down prescale holds has been above its floor, and prescale may not write. */
  'hpa-scale-down-held': 'warning';
  /** The target has 0 replicas, which turns an HPA off. The floor is kept up, and the target stays at 0. */
  'hpa-disabled': 'warning';
  /** An operator, such as KEDA, manages the HPA. The floor is written, but the operator may undo it. */
  'hpa-has-owner': 'warning';
  /** The target could not be raised. The HPA raises it at its next sync, or from zero, the next tick does. */
  'hpa-raise-delayed': 'warning';
  /**
   * Another writer changed the count that `scale` had set. A lower count is restored, and a higher one is held for
   * `releaseAfter`.
   */
  'replicas-overwritten': 'warning';
  /** `prescale/mode` holds no mode, so the workload is paused. */
  'mode-annotation-unknown': 'warning';
  /** The target cannot be read, so its `prescale/mode` is not seen. */
  'mode-annotation-unread': 'warning';
  /** A watch lacks the right that the message names, so each tick asks the API server. */
  'watch-refused': 'warning';
  /** The server answers 404 for pods, so `status.replicas` counts as ready. */
  'pods-unread': 'warning';
  /** The server answers 404 for HPAs, so `scale` goes on without seeing any. */
  'hpas-unread': 'warning';
  /**
   * From `prescale check`: the HPA cannot be read, so the permissions were checked for a Deployment of the same name.
   */
  'target-assumed': 'info';
}

/**
 * Annotations
 *
 * @see docs/guides/annotations.md
 */
interface Discovery {
  /** An object's annotations have a mistake, or have no effect. */
  'annotation-refused': 'warning';
  /** A kind cannot be watched in a namespace. Its workloads go on as they were. */
  'discovery-failed': 'error';
}

/**
 * Model servers
 *
 * @see docs/integrations/model-servers.md
 */
interface ModelServers {
  /** From `prescale check`: the Ray Serve application lacks `external_scaler_enabled: true`. */
  'ray-scaler-disabled': 'error';
}

/**
 * KEDA
 *
 * @see docs/integrations/keda.md
 */
interface Keda {
  /** KEDA has stayed below the count for three minutes. */
  'keda-not-following': 'warning';
  /** In `shadow` or `off`, no other trigger is known to take over, so nothing scales down. */
  'keda-held': 'warning';
  /** From `prescale check`: the ScaledObject has no external trigger with a `workload`. */
  'keda-trigger-missing': 'warning';
  /** From `prescale check`: the trigger's `metricType` is not `AverageValue`. */
  'keda-metric-type-wrong': 'error';
  /**
   * The `fallback` may scale down while prescale is away. It is an error in `prescale check`, and a warning in a run.
   */
  'keda-fallback-unsafe': 'error' | 'warning';
  /** From `prescale check`: the backend does not name the ScaledObject, so that was not checked. */
  'keda-unchecked': 'warning';
}

/**
 * Any cloud
 *
 * `NAME` is the backend's: `gke`, `mig`, `ack`, `asg`, or that of a cloud of your own.
 *
 * @see docs/guides/new-cloud.md
 */
interface Clouds {
  /**
   * The group cannot shrink until more machines are idle. The message says why. Ours include `gke-waiting-for-idle`,
   * `mig-waiting-for-idle`, `ack-waiting-for-idle` and `asg-waiting-for-idle`.
   */
  [code: `${string}-waiting-for-idle`]: 'warning';
  /**
   * A busy machine cannot be marked for the group's autoscaler, so the floor does not fall. Ours include
   * `gke-busy-hosts-at-risk` and `asg-busy-hosts-at-risk`.
   */
  [code: `${string}-busy-hosts-at-risk`]: 'warning';
  /**
   * Your own minimum cannot be recorded, and no option states it, such as `originalMinNodes`. Ours include
   * `gke-original-assumed`, `ack-original-assumed` and `asg-original-assumed`.
   */
  [code: `${string}-original-assumed`]: 'warning';
  /**
   * The cluster cannot be read, so the cloud says what is ready, and a node may count as ready before its devices are.
   * Ours include `gke-nodes-unread`, `ack-nodes-unread` and `asg-nodes-unread`.
   */
  [code: `${string}-nodes-unread`]: 'warning';
  /** From `prescale check`: `busyHosts` answers. The message says how many hosts are busy. */
  'busy-hosts-read': 'info';
  /** From `prescale check`: `busyHosts` fails, so no machine could be removed. */
  'busy-hosts-unread': 'error';
}

/**
 * GKE
 *
 * @see docs/integrations/gke.md
 */
interface Gke {
  /** A write failed after it was accepted. */
  'gke-operation-failed': 'error';
  /** A write to an instance group got no answer, and the operations cannot be listed to see if it landed. */
  'gke-operation-unread': 'warning';
}

/**
 * Compute Engine
 *
 * @see docs/integrations/mig.md
 */
interface Mig {
  /** Redistribution could not be turned off. It is tried again every five minutes. */
  'mig-busy-hosts-at-risk': 'warning';
  /** In mode `off`, redistribution cannot be restored until you even out the zones. */
  'mig-zones-uneven': 'warning';
  /** A write failed after it was accepted. */
  'mig-operation-failed': 'error';
  /** A write got no answer, and the operations cannot be listed to see if it landed. */
  'mig-operation-unread': 'warning';
}

/**
 * Alibaba ACK
 *
 * @see docs/integrations/ack.md
 */
interface Ack {
  /** A resize or a removal failed after ACK had accepted it. */
  'ack-task-failed': 'warning';
  /**
   * A task could not be read. It is dropped after an hour. If it is a removal, it holds back other removals until then.
   */
  'ack-task-unread': 'warning';
  /** Some nodes failed or are offline. They count as neither ready nor starting. */
  'ack-nodes-failed': 'warning';
  /** A busy node cannot be marked for the autoscaler, so the floor does not fall. */
  'ack-busy-hosts-ignored': 'warning';
}

/**
 * AWS Auto Scaling
 *
 * @see docs/integrations/asg.md
 */
interface Asg {
  /** The group's activities cannot be read, so a failed launch may go unseen. */
  'asg-activities-unread': 'warning';
  /** The group is tagged for the Cluster Autoscaler, and none was seen. The message says what is assumed. */
  'asg-autoscaler-assumed': 'warning';
}

/**
 * Karpenter
 *
 * @see docs/integrations/karpenter.md
 */
interface Karpenter {
  /** Karpenter has made no claim in 2 minutes. The feature gate may be off. */
  'karpenter-ignores-replicas': 'warning';
  /** Idle nodes are kept for the pods that it names. */
  'karpenter-nodes-held': 'warning';
  /** From `prescale check`: the NodePool is not ready. */
  'karpenter-pool-unready': 'error';
}

/**
 * Placeholders and CapacityBuffer
 *
 * @see docs/integrations/placeholders.md
 * @see docs/integrations/capacity-buffer.md
 */
interface SpareRoom {
  /** The value of the placeholders' PriorityClass is not from -10 to -1, so they bring no node or do not give way. */
  'priority-class-wrong': 'warning';
  /** From `prescale check`: the placeholders' PriorityClass does not exist. */
  'priority-class-missing': 'error';
  /** From `prescale check`: the PriorityClass may not be read, which scaling does not need. */
  'priority-class-unread': 'info';
  /** No controller has accepted the buffer in 2 minutes, or a quota limits it. What is missing is a shortfall. */
  'buffer-ignored': 'warning';
  /** From `prescale check`: no buffer has been answered yet. */
  'buffer-untried': 'info';
}

/**
 * Nodes and accelerators
 *
 * @see docs/guides/pools.md
 */
interface Accelerators {
  /** The pool has never had a ready node and `node` is not set, so one node is ordered to learn from. */
  'node-shape-unknown': 'warning';
  /** A pod fits no new node, so none is ordered for it. */
  'replica-fits-no-node': 'warning';
  /** No node is of the size in the backend's `requests`. New ones are still taken to be. */
  'node-size-differs': 'warning';
  /** Other pods claim devices, which may not be read and are not counted. For a workload's own, the survey fails. */
  'claims-unread': 'warning';
  /** A new node is not known to have a class of device that is claimed, so those claims set no limit. */
  'devices-unseen': 'warning';
  /** A card has failed. `data` has its `node`, `card` and `reason`. */
  'card-faulty': 'warning';
  /** The source of faults failed, or took over 15 s, so its last answer stands. */
  'card-faults-unknown': 'warning';
  /** A fatal XID error has none of the labels that name a node, and is ignored. */
  'xid-without-node': 'warning';
}

/**
 * Cloud Monitoring
 *
 * @see docs/integrations/cloud-monitoring.md
 */
interface CloudMonitoring {
  /** A write failed. It is reported once for as long as the cause lasts. */
  'publish-failed': 'warning';
  /** A write succeeded after one had failed. */
  'publish-resumed': 'info';
  /** `quantile` is outside the forecast's range. */
  'publish-quantile-bounded': 'warning';
}

/**
 * Celery
 *
 * @see docs/integrations/celery.md
 */
interface Celery {
  /** Some workers did not answer within `replyTimeout`, and are taken to be busy. */
  'celery-workers-silent': 'warning';
  /** The broker shows no trace of a queue. Check `queues`, `keyPrefix`, and the database or virtual host. */
  'celery-queue-unknown': 'warning';
  /** Redis does not allow reading `unacked`, so the tasks of killed workers are not counted. */
  'celery-unacked-unread': 'warning';
}

/**
 * High availability and stores
 *
 * @see docs/guides/high-availability.md
 */
interface Copies {
  /** This copy has started these groups. */
  'groups-taken': 'info';
  /** This copy is giving these groups up. */
  'groups-released': 'info';
  /** For a minute, another copy has run some of these groups' workloads. Give all copies the same file. */
  'groups-blocked': 'warning';
  /** Another copy stopped renewing its Lease, and its groups go to the rest. */
  'copy-lost': 'warning';
  /** This copy did not renew in time, and writes nothing until it has checked what it holds. */
  'lease-lapsed': 'warning';
  /** A Lease was deleted or damaged, and is made again. */
  'lease-replaced': 'warning';
  /** The Leases are new, so no group starts for one `leaseDuration`. */
  'leases-settling': 'info';
  /** The Leases cannot be used. It is repeated every five minutes. */
  'leases-failed': 'error';
  /** The Leases can be used again. */
  'leases-recovered': 'info';
  /** A copy that stopped could not say so, and the others wait for its Lease to run out. */
  'handover-failed': 'warning';
  /** The changes to a snapshot cannot be read, so the last whole one is used. */
  'store-damaged': 'warning';
  /** A snapshot was saved, and parts of older ones are left for a later save to remove. */
  'store-untidy': 'warning';
  /** From `prescale check`: the folder of a `fileStore` cannot be made or written. */
  'folder-unwritable': 'error';
}

export type BackendCodes = Permissions &
  Prometheus &
  Kubernetes &
  Discovery &
  ModelServers &
  Keda &
  Clouds &
  Gke &
  Mig &
  Ack &
  Asg &
  Karpenter &
  SpareRoom &
  Accelerators &
  CloudMonitoring &
  Celery &
  Copies;

export type BackendCode<Level> = CodeAt<BackendCodes, Level>;
