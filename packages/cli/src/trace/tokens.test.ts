import { describe, expect, it } from 'vitest';
import { file, iso, MINUTE, read, refused, START } from './reading.fixture.js';

const WITH_TOKENS = { withTokens: true };
/** Thirty requests a minute for five minutes, at uneven times. Prompts grow by 100 tokens a minute. */
const REQUESTS = Array.from({ length: 150 }, (_, i) => ({
  seconds: 2 * i + ((i * i) % 7) / 4,
  input: 100 * (1 + Math.floor(i / 30)) + (i % 2 ? 10 : -10),
  output: 40,
}));
const logOf = (header, time = ({ seconds }) => `${seconds}`) =>
  file(
    header,
    REQUESTS.map((one) => `${time(one)},${one.input},${one.output}`),
  );
const sumsOf = (header, row = (t) => `${600 * t},${600_000 * t},${30_000 * t}`) =>
  file(
    header,
    Array.from({ length: 12 }, (_, t) => `${iso(START + 5 * t * MINUTE)},${row(t)}`),
  );

function expectTheRequests({ trace, tokens }) {
  expect([...trace.values]).toEqual([0.5, 0.5, 0.5, 0.5, 0.5]);
  expect([...tokens.inputTokens]).toEqual([100, 200, 300, 400, 500]);
  expect([...tokens.outputTokens]).toEqual([40, 40, 40, 40, 40]);
}

describe('a log with tokens', () => {
  it.each([
    'input_tokens,output_tokens',
    'ContextTokens,GeneratedTokens',
    'Request tokens,Response tokens',
    'num_prefill_tokens,num_decode_tokens',
    'input_length,output_length',
    'prompt_len,completion_tokens',
    'tokens_in,tokens_out',
    'ISL,OSL',
  ])('is read with the columns %s', async (names) => {
    const reading = await read(logOf(`seconds,${names}`), WITH_TOKENS);
    expectTheRequests(reading);
    expect(reading.warnings.join()).toMatch(/counts from the start.*a row for each request. The mean request has 300/);
  });

  it("is read from an API's usage, with the cached tokens and not the limit", async () => {
    const lines = REQUESTS.map(({ seconds, input, output }) => ({
      created: START / 1000 + seconds,
      max_output_tokens: 4096,
      usage: { prompt_tokens: input, completion_tokens: output, prompt_tokens_details: { cached_tokens: 64 } },
    }));
    const reading = await read(lines.map((line) => JSON.stringify(line)).join('\n'), WITH_TOKENS);
    expectTheRequests(reading);
    expect([...reading.tokens.cachedTokens]).toEqual([64, 64, 64, 64, 64]);
  });

  it('needs the unit of times from the start, unless their name gives it', async () => {
    const log = logOf('timestamp,input_length,output_length', ({ seconds }) => `${1000 * seconds}`);
    expect(await refused(log, WITH_TOKENS)).toMatch(/--time-unit s or ms/);
    expectTheRequests(await read(log, { ...WITH_TOKENS, timeUnit: 'ms' }));
  });

  it('takes seconds near 45,000 for no date', async () => {
    const log = logOf('seconds,input_tokens,output_tokens', ({ seconds }) => `${45_000 + seconds}`);
    expectTheRequests(await read(log, WITH_TOKENS));
  });

  it('names the column that it lacks, and takes it from a flag', async () => {
    const log = logOf('seconds,input_tokens,n');
    expect(await refused(log, WITH_TOKENS)).toMatch(/the answers' tokens.*"n".*--output-tokens/);
    expectTheRequests(await read(log, { ...WITH_TOKENS, outputTokens: 'n' }));
    expect(await refused(logOf('seconds,input_tokens,prompt_tokens'), WITH_TOKENS)).toMatch(
      /--input-tokens could be any of "input_tokens", "prompt_tokens"/,
    );
  });
});

describe('sums for each step', () => {
  const SUMS = sumsOf('timestamp,requests,input_tokens,output_tokens');

  it('become requests a second, and the tokens of one', async () => {
    const { trace, tokens, warnings } = await read(SUMS, WITH_TOKENS);
    expect([...trace.values].slice(0, 3)).toEqual([0, 2, 4]);
    expect([...tokens.inputTokens].slice(0, 3)).toEqual([NaN, 1000, 1000]);
    expect(warnings).toEqual([expect.stringMatching(/"requests" in each 5m.*1,000 "input_tokens" and 50/)]);
  });

  it('keep their rate under a longer step', async () => {
    const { trace, tokens } = await read(SUMS, { ...WITH_TOKENS, step: '10m' });
    expect([trace.values[1], tokens.outputTokens[1]]).toEqual([5, 50]);
  });

  it('are not divided where the names say that they are rates and means', async () => {
    const rates = sumsOf('timestamp,requests_per_second,avg_input_tokens,avg_output_tokens', () => '3,1000,50');
    const { trace, tokens } = await read(rates, WITH_TOKENS);
    expect([trace.values[1], tokens.inputTokens[1]]).toEqual([3, 1000]);
  });

  it('are refused with no count of requests', async () => {
    const tokensOnly = sumsOf('timestamp,input_tokens,output_tokens', (t) => `${9000 + t},${500 + t}`);
    expect(await refused(tokensOnly, WITH_TOKENS)).toMatch(/no column of the requests.*--column.*--rows requests/);
  });
});
