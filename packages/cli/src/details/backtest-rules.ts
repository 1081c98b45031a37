/** What a backtest compares, and how it judges. */
export const BACKTEST_RULES = `
## The period and the goal

The period is all that follows the warm-up. Of nine days or more, whole weeks are scored, after a
warm-up of 2 to 11 days. With an objective, the warm-up is two sevenths, or all but the last 7 days.
A \`--warmup\` that would leave nothing is dropped, with a warning.

Costs are for a month of 730 hours if the period is whole weeks, or four weeks or more, with at most
a tenth of it missing and no three days on end without demand. Otherwise they are for the period
itself.

Without \`--goal\`, the goal is today's service, within 0.01% to 5% unserved. If prescale misses that,
one stricter goal is tried. With a monthly allowance, it is the strictest of nine, from 0.01% to
20%, that keeps within it, and your own gives way. A goal that you did not give takes the place of
\`--target-utilization\`, \`--quantile\` and \`--release-quantile\`. So does a \`--goal\`, of those in a
workload that has none.

Your recorded counts stand for today if the history has three quarters of them. In prescale's run,
your HPA's target is raised to 100% of a replica's capacity, or with an objective to the brink of
overload, and its minimum is lowered to \`--min\`. No target above 100% is advised. A metric that
stops at 100%, such as GPU utilisation, hardly moves an HPA whose target is 90% or more, so the step
warns of that. The floor is prescale's own count, lowered by at most a fifth a step. Stages and
events apply to prescale's runs, and to no other.

## The verdict

- \`saves\`: prescale meets the goal for 3% less than today, and the plain alternative is not as good.
- \`serves\`: the same, but what prescale gains is service. Today misses the goal, or has clearly more
  misses for the same cost.
- \`retune\`: the plain alternative is better than today, and as good as prescale.
- \`keep\`: neither is better than today.
- \`unmet\`: no run meets the goal. The verdict names the nearest, and says if the maximum, or a
  request too long for the objective, is why.
- \`too-short\`: there are under 4 days of demand, or 3 after the warm-up, or 6 hours above zero, or
  over a quarter is missing. Nothing is ranked.

A run that is within a tenth above the goal counts as meeting it, and the verdict then says "all
but". prescale beats the plain alternative if it costs less, or has a third fewer misses for at most
3% more. Notes say what was assumed, and when another scaler did as well. One says that there is too
little pattern if the forecast's error is not 3% under both the last value's and that of the past
day's median.

## History from Prometheus or a workload

Empty time before the first sample and after the last is cut off, with a warning. A demand with no
samples is an error, and any other query with none is left out. Each query but the demand's must
give one series. Once the first two days have loaded, a failure that may pass is tried twice more.
For a utilisation in percent, \`--capacity\` is 100 for each GPU.

A name that ends in \`.yaml\` or \`.yml\`, or any file with \`--workload\`, is a configuration. The
history is the source's, with its side signals, at the workload's \`interval\`. For a source with
none, it is the demand in the snapshot. The workload's own settings are used, and flags override
them. \`lead: auto\` needs \`--lead\`. An \`hpa\` backend stands for \`--hpa\`, and any other for \`--alone\`.
\`publishForecast\` is not run.

## Your HPA

\`--hpa\` reads your own minimum, also while prescale holds it higher, the maximum, \`behavior\` and the
target. If it cannot within 30 seconds, it warns, and goes on with the flags and Kubernetes'
defaults.

With a capacity, the target is read if the metric is the demand by its name. The query must be the
plain sum of that series, or of its rate: the rate of \`x_total\` is \`x\` or \`x_per_second\`. For \`vllm\`
and \`tgi\`, a target on the running requests counts too. With the \`cpu\` preset, a target in percent
is a share of \`--capacity\`.

With an objective, the first of these gives its metric and target:

1. \`--hpa-concurrency\`, or \`--hpa-target-utilization\` as a share of what a replica serves within the
   goal.
2. The HPA that \`--hpa\` names. Its metrics are told by their names: running requests, waiting
   requests, both, the share of the KV cache in use, or requests a second. Any other is left out,
   with a warning.
3. The target on running plus waiting requests that best explains the recorded replicas.
4. That same metric, at \`--target-utilization\`.

A note says when the target was not read, and when the HPA's replay is over 15% from the recorded
replicas.

## Estimating the capacity

Given the replica count, and utilisation or latency, the capacity is estimated. It is used unless
you give \`--capacity\`, which gets a warning if it is outside the interval. With both signals the
lower wins.

- From utilisation, as a ratio or in percent, it is the load at which a line from the idle level
  reaches 100%, or at which the signal stops rising. That is only a lower bound if it was seldom
  above 50%. The steps within one lead of a rise are left out, as the count may include booting
  replicas.
- From latency, it is the load at which that typically passes \`--latency-goal\`, which is a duration,
  or a number in the latency's own unit. That is only a lower bound if it did so in at most one
  stretch. A new replica is taken to serve after whichever time, from none to two leads, best
  explains the latency.

At least 120 steps must be usable, and a signal that does not follow the load is refused. The 90%
interval comes from leaving out a tenth of the history at a time, with an allowance for loads that
were not seen. It cannot know of a change of model or hardware.

## Fitting model servers

The engine starts from the capacity learner's fit to the last week. Its times are then moved until
twenty stretches, from light load to heavy, replay with the recorded latency. Figures in \`--engine\`
are kept. A batch cap that never showed is put about half above the largest batch that was seen.
Requests vary in length by half of their mean.

The fit is poor if, in a typical quarter of an hour, the time for a token is off by 20%, the whole
answer by 25%, or the first token by 50% (unless that is under a tenth of its limit). It also is if
the share that missed over the whole period is off by a factor of two, plus half of the goal.

Each other scaler is tried on the tokens that arrive, and also on running plus waiting requests if
it can scale on those. A quick approximation ranks its settings, up to six are played, and the
cheapest that meets the goal is shown. That can miss a setting that is a few percent better. So that
a week takes a minute or two, fast servers get fewer plays, and the assumptions name the scalers
that got none. The flags that give or estimate a capacity, and the monthly allowances, do not go
with an objective.

With a model server's preset and \`--capacity\`, a standing queue is not replayed as demand: the
requests that would have been running are. Servers are fitted too, and all three runs are played on
them. The verdict says what happens to latency, and never proposes a run that makes clearly more
requests slow. A request is slow if its first token takes over 2 s or its tokens over 50 ms each, or
over twice what is typical of your servers if that is longer.

## A whole configuration

The period is the time that all the histories share, after one warm-up. If any workload has an
objective, the last week is scored. The proposal is the sum of what is advised for each row. Service
weighs each workload by the GPUs that its demand needs, and the verdict names any that misses its
own goal. Tiers are billed at their own prices, with all that is reserved, and every run is spread
over the cheapest. The advice then goes by money.

A workload with too little history, a backlog, several demands or a failing source is in no total.
The command fails only if every workload does. Flags about one replica, its limits, what runs today
or one series need \`--workload\`. The others, such as \`--goal\`, \`--price\`, \`--lead\` and
\`--hpa-target-utilization\`, apply to every workload.

In a pool, today's nodes are ordered when a pod waits, and removed after 10 unneeded minutes. The
plain alternative adds the spare nodes, minimum and wait that did best in hindsight. A run meets the
goal only if every workload meets its own, and one that falls short is played once more with a
stricter goal, which the configuration then has.

- A node's GPUs are the packer's \`node.cards\`, or else those in its \`node.allocatable\` or in the
  \`requests\` of \`placeholders\` or \`capacityBuffer\`. With none of those, a node is assumed to hold
  one of the largest replicas. A replica with more GPUs than a node is split into equal pods.
- A \`lead\` of \`auto\` is taken for 10 minutes, and every loop runs at the longest \`interval\` of the
  pool's workloads.
- A workload with an objective is played at the capacity that its own backtest found.
- A file with one workload and a pool takes the flags for one workload. With \`--timeline\` or an
  allowance, or on too little history, it is played without its pool.

## Plugins

A plugin's name is written as in the file, or as \`office-hours\`. A stage is made anew for each of
some 15 replays, so cache what it fetches outside the factory, and take the time from \`frame.now\`.
It sees the mode \`shadow\`, and forecasts with no \`fallback\`, \`error\`, \`expected\` or \`members\`. If it
throws, gives no frame or takes a minute over one, the backtest ends with exit code 1.
`;
