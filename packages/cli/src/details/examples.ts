/** By command: lines to try. `--help` and the reference show them. */
export const EXAMPLES: Readonly<Record<string, readonly string[]>> = {
  backtest: [
    'prescale backtest demand.csv --capacity 4 --lead 20m --report report.html',
    'prescale backtest http://localhost:9090 --preset vllm --label namespace=ml --first-token 2s --per-token 50ms --hpa ml/llama',
    'prescale backtest prescale.yaml --price 2.5',
    'prescale backtest prescale.yaml --workload llama --goal 0.1% --price 2.5',
  ],
  run: ['prescale run prescale.yaml', 'prescale run prescale.yaml --once --dry-run'],
  release: ['prescale release prescale.yaml'],
  train: ['prescale train demand.csv --out llama.json'],
  export: ['prescale export prescale.yaml --workload llama > demand.csv'],
  schema: ['prescale schema > config.schema.json'],
};
