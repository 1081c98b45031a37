/** How `status` judges a ledger. */
export const STATUS_RULES = `
## When prescale helps

There is no verdict until an account covers a day. prescale helps if it is better in cost or in
misses and no worse in the other, or if it meets a goal that is otherwise missed. Costs within 2%
are the same. So are misses that are both within the goal, or that differ by under 15% or by under
0.05% of demand. With tiers, the cost is money.

## The baseline

A fixed count is the one that prescale first saw. To compare with another, set \`mode: off\`, scale
the target to it, and go active again. The active account then starts anew.

An HPA is compared as it is set now, so once you raise its target, "without" is the HPA at that
higher target. The status says how its target is known:

- \`read\`: the \`hpa\` backend reads what its metrics ask for, and its window for scaling down.
- \`inferred\`: it follows the demand, at the target that makes it run as many replicas as the real
  one.
- \`assumed\`: it aims at about 70%, or higher if the floor rules that out, as the real one has not
  yet run above the floor for half an hour. This gets no verdict.

While the floor is above all that the real one asks for, an inferred or assumed target can be far
too low.

Simulated replicas boot in the time that real ones have been measured to take. Those that both sides
ordered are as late for one as for the other. Under an objective, the real side's misses are as the
servers report them, and the simulated side's come from the learned capacity. Shadow mode learns
that only from the loads that the real fleet meets, so it is further off beside a fleet with much to
spare. A backlog depends on the fleet that drains it, so its simulated side is only a guide.
`;
