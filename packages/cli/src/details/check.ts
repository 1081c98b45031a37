/** What `check` tries. */
export const CHECK_RULES = `
## What is tried

The file is validated, with its plugins, and then each part is tried, four at a time. No Lease is
taken. Each call gets the workload's \`timeout\`, and the servers' history four times that.

- \`demand\`: a value, the series that it matches, and up to 28 days of history. It fails without a
  fresh value. Of more than ten series, the ten that differ most are shown.
- \`objective\`, and \`tier\` for each tier with \`servers\`: the servers' report, and the capacity that
  their last week teaches. That is learned afresh, so a loop that has run for long may know better.
  A missing report is a warning.
- \`side\`: a value and its history. A missing value is a warning.
- \`backend\`: its capacity, its rights and its \`busyHosts\`. Under \`spill\`, those of each.
- \`goal\`: whether the HPA's own target leaves the goal anything to save. This only warns. Under an
  objective, it can tell only for a metric of requests a second.
- \`replica\`: what a pooled workload's replica asks of a node.
- \`packer\`: a survey of the pool's nodes, and its rights.
- \`store\`: loading one snapshot, and the rights to save. For the default folder, lacking those is a
  warning.
- \`ownership\`: the rights to Leases.

It also warns of a target whose own limits keep \`maxReplicas\` or \`maxNodes\` from working, a target
that asks for a mode other than \`active\`, and a pool that no workload names. It warns of
\`minReplicas: 0\` when the replicas themselves export every demand, which it tells by the kind, or by
the metric names of vLLM, SGLang, TGI, Triton, DCGM and cAdvisor.

## How rights are checked

Kubernetes is sent a SelfSubjectAccessReview for each right. An optional one, such as to Events,
gives a warning. Google Cloud is asked \`testIamPermissions\`, which needs the Resource Manager API
and is not asked with an \`endpoint\`. Its answer is for the whole project, so a grant whose condition
names one resource may show as missing. On ACK and AWS only the read actions are tried. A note names
whatever was not checked.

## The result of a check

The exit code is 0 if nothing failed, 1 if a part did, and 2 if the file is bad. \`--json\` prints
\`{ ok, checks }\`. Each check has \`workload\` or \`pool\` (or neither), \`part\`, \`status\`, any \`summary\`,
and \`notices\`, each with \`level\`, \`code\` and \`message\`. A notice with the code \`permission-missing\`
has the permission in \`data\`.
`;
