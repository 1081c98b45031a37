image:
  # No image is published: build the repository's Dockerfile, and push it to a registry of yours.
  repository: prescale
  # Default: the chart's appVersion.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# The copies divide the workloads between them, and take over from each other.
replicas: 2

# The configuration file. The chart adds server and keda's address, and store and ownership unless they are set here.
# With neither workloads nor discovery, it installs everything and runs no pod.
# Only discovery, server, keda, store and ownership restart the pods, as does the first or last workload under keda.
config:
  workloads: []

# Has helm uninstall stop the copies and hand back each raised floor first.
# The right to stop them is granted only while that hook runs.
releaseOnUninstall: true

rbac:
  create: true
  # Where prescale may act. In each it gets the rights of the backends that config uses there. Default: the release's.
  # The namespaces of config.discovery need not be listed. A backend anywhere else fails the install.
  namespaces: []
  # What your HPAs and ScaledObjects scale, which config does not say. A kind that config names is added by itself.
  # Its resource is guessed by making its name plural, so list it here if the CRD has another.
  targets:
    - { apiGroup: apps, resource: deployments }
  # Patch pods, so that the idlest go first. Kubernetes cannot limit that right to annotations.
  markIdlePods: true
  # List nodes and pods in the whole cluster. config.pools implies it; set it for a workload whose backend is of nodes.
  readNodes: false
  # Cordon nodes and evict their pods, which gke and asg do to shrink a pool that has no Cluster Autoscaler.
  # With an autoscaler, gke, ack and asg need it to mark the nodes that busyHosts names.
  drainNodes: false

serviceAccount:
  create: true
  # Default: the release's full name.
  name: ''
  # For a cloud identity, such as iam.gke.io/gcp-service-account.
  annotations: {}

# Existing Secrets. The chart holds none, and prescale may read none through the API.
secrets:
  # Names of Secrets. Each key appears as /var/run/prescale/NAME/KEY, and follows the Secret.
  files: []
  # Variables, as in PROMETHEUS_TOKEN: { name: prometheus, key: token }. A change needs a restart.
  env: {}

# Further variables, as in a container.
env: []

# For the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}
  # Where your copy of the runbook is served.
  runbookUrl: docs/runbook.md

# A ConfigMap for Grafana's sidecar.
dashboard:
  enabled: false
  labels: { grafana_dashboard: '1' }

resources:
  # Enough for one copy to run a thousand workloads. Ask for less if you have few.
  requests: { cpu: 100m, memory: 640Mi }
  # No limit on CPU: a copy that is throttled may lose its Leases.
  limits: { memory: 1Gi }

podAnnotations: {}
podLabels: {}
priorityClassName: ''
nodeSelector: {}
tolerations: []
affinity: {}
