/** What `run` serves, and how it reloads and stops. */
export const RUN_RULES = `
## The server

Port 0 takes any free one, and the event \`listening\` has the address. If the default port is taken,
\`run\` warns and goes on without a server. If an address that you chose cannot be had, it exits with
1 before it scales anything. It answers only GET and HEAD, and whoever reaches it can read names,
counts and errors.

- \`/\` is a page with each workload's account, its last day and its forecast. It has no script, shows
  20 workloads at a time, and can search them.
- \`/metrics\` is for Prometheus.
- \`/healthz\` gives 503 once a loop has not ticked for its \`interval\`, 18 times its \`timeout\` and two
  minutes: 12 minutes by default.
- \`/readyz\` gives 200 from when each of this copy's loops has ticked once, and 503 again during a
  stop.
- \`/status\` is JSON with \`config\`, \`workloads\` and \`pools\`, and \`/status/NAME\` is one of them. Each
  has its \`mode\`, whether this copy runs it (\`owned\`), and \`why\`. From the first tick it also has
  that tick's \`time\`, \`decision\`, \`capacity\`, \`outcome\`, \`demands\` and \`errors\`, and a workload has
  its \`ledger\`. \`config.refused\` and \`config.annotations\` list what was refused.

An event is a line of JSON with \`time\`, \`level\`, \`workload\` or \`pool\`, \`code\`, \`message\` and \`data\`.
\`data.repeats\` counts those that were left out. Every change of count or mode is printed, and so is
every reload.

## Reloads and stops

A reload follows a file that is written in place, renamed over, or swapped as a ConfigMap's is. It
also follows each \`modelFile\` and the files of \`\${file:PATH}\`. A file that is only the start of the
old one, or has lost its last line end, must stay the same for five more seconds. An invalid
workload still obeys a \`mode\` that restrains it.

If the default folder for snapshots cannot be written, as in a ConfigMap's volume, \`run\` warns once
and goes on without a store.

On SIGTERM or SIGINT, it cancels the ticks under way, saves, hands its workloads to the other
copies, and exits with 0. It gives up on the store once no call to it has ended for 3 seconds, or
after 20 in all, and on the hand-over 3 seconds later. A second signal ends it at once.

## Loading plugins

An entry of \`plugins\` such as \`./acme.js\` is a file or a package's folder, from the configuration's
folder. Any other is found as Node finds a package: from that folder, and then from prescale's own.
It may be an ES module or CommonJS, and the catalogs may be keys of its default export. A module
that is added to the list is taken up by a reload.

A name must be new among its kind. To rename a factory, list a module of your own that exports it
under another. Any function with a \`schema\` property is a factory. It must not be async, and should
print nothing, as standard output holds the decisions. A module that cannot be loaded, or a factory
that throws or returns the wrong shape, ends the command with exit code 2 and the line of the file.
`;
