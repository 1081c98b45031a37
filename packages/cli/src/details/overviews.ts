// What each command does. These come before its rules and formats.

export const PRESCALE = `
Results go to standard output. Warnings, events and errors go to standard error. Colour is used only
on a terminal, and never when \`NO_COLOR\` is set. A duration has a unit: \`30s\`, \`10m\`, \`1h30m\`, \`7d\`.

The exit codes are:

- 0: success, or \`run\` was stopped by SIGINT or SIGTERM.
- 1: a source or backend failed under \`run --once\`, a part failed \`check\`, \`train\` was cancelled, or
  any other failure.
- 2: a bad flag, file, model, plugin or configuration. The message names the flag, or the line and
  field, and what is valid.
`;

export const DEMO = `
It replays five days of a simulated LLM server, whose demand spikes each morning. prescale is given
a latency objective and no capacity. The HPA scales on running plus waiting requests, with the
target at which a load test is at 70% of the limit.
`;

export const BACKTEST = `
The input is a file, a Prometheus URL or a configuration, and each has flags of its own. Without
\`--workload\`, all the workloads and pools of a configuration are backtested and added up.

The paths of the outputs are checked before the work, and written after it. An existing file is
replaced, unless it is one of the inputs or the backtest fails.

A predictor or a stage takes options as in a configuration file:
\`--predictor 'seasonal-naive: { period: week }'\`.
`;

export const RUN = `
Each workload runs in a loop of its own until SIGINT or SIGTERM. Stopping leaves capacity as it is.
No failure of a source or backend ends the process, and neither does a closed output. A fault that
shows only on contact, such as a refused query or a missing kubeconfig, is such a failure: \`run\`
keeps trying, or with \`--once\` exits with 1.

\`--dry-run\` puts everything in mode \`shadow\`, whatever the file says. It uses no store, takes no
Lease, records no Event and does not serve KEDA.

\`--once\` serves nothing. It takes no Lease either, so a file with \`ownership\` is refused unless
\`--dry-run\` is given. To run it on a schedule, keep the snapshots, and set \`interval\` to the time
between two runs. Each run counts as one interval of \`releaseAfter\`, so with a shorter one replicas
are released later.

## Decisions

Decisions go to standard output, one line of JSON each: with \`--once\` for every workload, and
otherwise whenever a workload's \`desired\`, \`requested\`, \`wanted\`, \`limit\` or \`outcome\` changes. What
is unknown is \`null\`.

- \`workload\`, \`time\` and \`mode\`: whose decision, when, and in which mode. A pool's has \`pool\` in
  place of \`workload\`.
- \`requested\` and \`desired\`: what the backend had (in \`shadow\`, would have had), and the count
  chosen. Under \`hpa\`, these are the floor.
- \`wanted\`, \`reason\` and \`limit\`: what the plan asked for, what set that, and the limit that bound
  it.
- \`goal\`: with a goal, its \`share\`, what was \`missed\` lately, any \`cause\`, and the \`settings\`.
- \`demands\`: for each demand, \`observed\`, and \`forecast\` and \`upper\` for one lead later. Also any
  \`rise\` just past the lead, and the \`learned\` capacity.
- \`members\`: for each demand and member of \`auto\`, its \`demand\`, \`name\`, \`status\`, \`weight\` and
  \`error\`.
- \`outcome\`: what became of the decision, such as \`scaled\`, \`unchanged\` or \`failed\`.
- \`accepted\`: after \`scaled\`, the count that the backend took, which differs where it moves in
  steps.
- \`why\`: the decision in a line for a person.
- \`errors\`: the \`code\` and \`message\` of each failure.
`;

export const RELEASE = `
It does what mode \`off\` does, for each workload and pool of the file and each annotated one, and
then exits. An HPA's floor goes back in one step. Stop \`run\` first. With \`ownership\`, it writes
nothing until no copy holds the workloads.

It leaves the floor of what is in shadow mode or no longer in the file, and of a target that
\`prescale/mode\` pauses, and names each in a warning. It lifts their holds on scaling down all the
same, in each namespace that the file names. The exit code is 1 if anything else is left.
`;

export const STATUS = `
It prints a row for each workload: the mode, the count and its reason, the goal, and the account so
far. Below that it says whether prescale helps, and what to do. \`--json\` prints the body of
\`/status\`.

In a cluster, reach the controller with \`kubectl port-forward\`. With several copies, each has the
accounts of the workloads that it runs, and marks the others. The exit code is 1 if nothing answers
within 10 seconds, or if what answers is not prescale.
`;

export const TRAIN = `
It reads a file like the backtest's, and prints how the new weights fare against the old on its last
fifth. Progress goes to standard error. It exits with 0 whether or not they are better, and Ctrl-C
cancels it with nothing written.

The file at \`--out\` is replaced in one step, and only by better weights. "Better" is against
\`--model\`, not against what \`--out\` holds: to improve on a file, name it in both. \`--json\` prints
\`improved\`, \`out\`, \`sides\`, \`backend\` and \`validation\`.
`;

export const EXPORT = `
It prints the demand in a workload's snapshot, with any side signals, from whichever store the file
names. A workload that has left the file may still have a snapshot. Under an objective, the demand
is the requests a second that arrived.

A name that a spreadsheet would take for a formula or a number, such as \`=a\` or \`007\`, gets an
apostrophe in front, which \`backtest\` and \`train\` take off again.
`;

export const SCHEMA = `
The schema is of draft 7, and the package has it as \`config.schema.json\` too. Save it beside your
configuration, and give that this first line, for editors that use the YAML language server:
\`# yaml-language-server: $schema=config.schema.json\`.

In a file that lists \`plugins\`, it lets any other name pass as one of theirs. Given that file, this
command loads them, and prints a schema with their options too.

The schema knows each key and its type. It does not know the bounds of durations, or rules between
keys, such as that \`maxReplicas\` is at least \`minReplicas\`. \`prescale check\` does, and suggests the
key that a misspelt one meant.
`;
