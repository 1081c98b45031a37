/** The formats of what a backtest writes. */
export const BACKTEST_OUTPUT = `
## The printed configuration

There is one where the verdict proposes prescale, or where the history is too short. A configured
workload comes back as it was written, with its plugins, pool and budget, and without the file's
comments and other top-level keys.

- \`maxReplicas\` is \`--max\`, the workload's or the HPA's, or else a quarter above the most that the
  history needed.
- A new target for the HPA is in its own metric if that is the demand, or if
  \`--hpa-target-utilization\` says what its one metric amounts to. Otherwise the step is to replace
  that metric.
- References stay, and paths are made absolute. A token, password or header that was written out, or
  a URL that holds one, becomes a \`\${NAME}\` that you must set. \`X-Scope-OrgID\` is not taken for a
  secret.

## The JSON of one workload

\`--json\` prints one object. Shares run from 0 to 1, times are ISO 8601, and what does not apply is
left out.

- \`verdict\`: \`kind\`, \`sentence\`, \`steps\` and \`notes\`; the points \`today\` and \`proposal\`, the
  latter's \`run\`, and its \`replay\`; for \`saves\`, the \`saving\` as a share of today's cost, and
  \`savingPerMonth\`.
- \`period\`: \`from\`, \`to\`, whether it \`isTypical\` of a month, any \`lack\` that prevents a verdict, and
  any \`caution\` about its gaps.
- \`runs\`: each one's \`id\`, \`name\`, \`settings\`, \`replicas\`, \`unserved\`, \`gpuHours\`, \`cost\`,
  \`gpuHoursPerMonth\` and \`costPerMonth\`.
- \`comparison\`: the ids of the runs \`today\`, \`ours\` and \`plain\`.
- \`trace\`: what was read, as \`from\`, \`to\`, \`step\`, \`steps\`, \`gaps\` and \`missingSteps\`.
- \`predictor\`, \`lead\`, \`warmup\`, \`timezone\`, \`capacityPerReplica\`, \`gpusPerReplica\`, \`price\`,
  \`currency\` and \`stages\`: as they were used.
- \`members\`: for \`auto\`, each one's \`name\`, \`status\`, \`weight\` and \`error\` at the end.
- \`capacityEstimate\`: \`value\`, \`low\`, \`high\`, \`from\` and \`note\`.
- \`headline\`: \`floor\` or \`prescale\`, whichever of ours the verdict is about.
- \`prescale\`, \`floor\`, \`hpa\`, \`oracle\` and \`recorded\`: the score of each with the settings given.
  They are prescale alone, prescale as the HPA's floor, the HPA alone, the least that serves
  everything, and your counts.
- \`advice\`: prescale's run. It has the \`goal\`, whether it was \`met\`, the \`settings\`, the period as
  \`chosenOn\` and \`judgedOn\`, its result as \`earlier\` and \`later\`, and that of \`today\`. On a model
  server's preset, \`latency\` has \`today\`, \`changed\` and \`isWorse\`.
- \`curves\`: for each scaler, \`id\`, \`name\`, \`note\`, \`points\` with their \`settings\`, and \`replicasAt\`.
  It is empty for \`too-short\`.
- \`goalUnserved\`: the service at which \`replicasAt.goal\` is read.
- \`accuracy\`: the mean absolute \`error\`, \`lastValueError\` and \`dayMedianError\`; the \`coverage\` of
  the \`quantile\`; and \`within10\`, the share within 10%.
- \`configuration\`: the YAML to paste. It is only a comment if the verdict proposes something other
  than prescale.
- \`assumptions\`: a list of sentences.

A point has mean billed \`replicas\`, and \`unserved\`. A score adds \`steps\`, \`replicaHours\`,
\`utilization\` (served demand as a share of billed capacity) and \`startsPerHour\`. A result is a point
with \`gpuHoursPerMonth\` and \`costPerMonth\`, however short the period.

A curve is made of the settings that no other beats on both cost and service. prescale's are fixed
settings, replayed over one forecast. \`replicasAt\` is its mean replicas at the service of the
\`goal\`, and of the runs \`prescale\` and \`floor\`, or \`null\` where it never serves so well. It is read
from the line between two settings, on a logarithmic scale of service, so it may be a cost that no
setting has. The verdict never uses it.

To check a proposal, backtest the same input with the same \`--capacity\` and \`--lead\`, and the list
\`verdict.replay.flags\`. Its figures are then under the key that \`verdict.replay.run\` names.

With an objective there is no \`advice\`, \`curves\` or key about the forecast, and there are these:

- \`runs\`: each also has \`missed\`, which is its \`unserved\`, and \`missedBy\` for each cause.
- \`prescale\`, \`floor\`, \`hpa\`, \`recorded\` and \`plain\`: the \`replicas\` and \`unserved\` of each, for a
  replay.
- \`objective\` and \`goal\`: what every run is judged by.
- \`engine\` and \`capacityPerReplica\`: the simulated replica, and the requests a second of your mean
  length that it serves within the goal.
- \`fit\`: \`recorded\` and \`replayed\` for each latency, in milliseconds, and for \`missed\`; any
  \`faults\`; and \`isLimitSeen\`.

## The JSON of a whole configuration

- \`verdict\`: as for one workload. Its \`today\` and \`proposal\` have the sum of the mean \`replicas\`,
  and the weighted \`unserved\`.
- \`today\` and \`proposal\`: the same two. \`verdict.replay.flags\`, with the same file, give them again.
- \`runs\`: the two totals, with \`gpus\`, \`gpuHours\` and any \`cost\`.
- \`rows\`: each \`name\` and \`isPool\`, its runs \`today\`, \`ours\` and \`plain\`, which is \`proposed\`, and
  that as \`proposal\`.
- \`rows[].workloads\`: each \`name\`, its weight \`neededGpus\`, its \`goal\`, and its unserved share
  \`today\` and in the \`proposal\`.
- \`leftOut\`: each \`name\` and \`cause\`.
- \`period\`, \`warmup\` and \`assumptions\`: what was scored, and what it rests on.
- \`configuration\`: the workloads for which prescale is advised, or empty.

For one workload and a pool, the keys of its own backtest are there too. Those, such as \`prescale\`
and \`curves\`, leave the pool out.

## The CSV files

Both have a row for every step, warm-up and gaps included, and begin with \`timestamp\`, in UTC, and
\`demand\`. What is unknown is empty. The same input gives the same bytes.

\`--decisions\` holds prescale alone, with the settings and stages given. \`forecast\` and \`upper\` are
the median and the \`--quantile\`, made at this row for one lead later. \`burst\` is 1 during a burst.
\`desired\` is the count chosen after seeing this row's demand, and \`ready\` the replicas able to serve
at it. With an objective, \`demand\` is in requests a second, the forecasts count a long request as
more than one, and there are two more columns: the learned \`capacity\`, and the share that \`missed\`.

\`--timeline\` holds the runs of the verdict. \`scored\` is 0 in the warm-up, of which there are no rows
with an objective. \`desired\`, \`ready\` and \`reason\` are prescale's. Then come \`today_desired\`,
\`today_ready\`, \`plain_desired\` and \`plain_ready\`.

## The report

Its Content-Security-Policy forbids every request, and the same input gives the same bytes. Only the
timeline and the copy button need JavaScript. It is tested in Chromium, and in no other browser.

To zoom the timeline, drag across it, pinch, or press \`+\` and \`-\`. The wheel zooms with Ctrl, or
after a click. To move, drag with Shift, swipe, or press Page Up and Page Down. Left and Right go by
one step, and a double click or \`0\` shows the whole. With an objective, the charts do not zoom.

Each forecast is drawn at the time that it was for. Where steps are too close to draw, the peak and
the worst-served step stand for their neighbours, so a wide view looks worse than the whole was. An
incident is the stretch of two leads, and at least an hour, with the most unserved demand.

The file stays under 5 MB. It keeps every step of 60 days at one a minute, and about 100 days for a
fleet of under 256 replicas. Past that it says that it is thinned. The figures, curves and incidents
always use every step.
`;
