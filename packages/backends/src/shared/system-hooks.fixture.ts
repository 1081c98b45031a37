/**
 * The options of `backendContract` for our fakes and the faulty proxy, which all have these methods. `refuseWrites`
 * must know each of `refusals`.
 */
export function systemHooks(refusals: readonly string[]) {
  return {
    timeout: '100s',
    settle: (system) => system.settle(),
    countReplicas: (system) => system.machines(),
    countWrites: (system) => system.writes(),
    loseNextAnswer: (system) => system.loseNextAnswer(),
    hang: (system) => system.hang(),
    fail: Object.fromEntries(refusals.map((code) => [code, (system) => system.refuseWrites(code)])),
  };
}
