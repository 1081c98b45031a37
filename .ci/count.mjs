// Prints the last line of a CI run, from vitest's JSON report, its exit status and the number of other failed steps.
import { readFileSync } from 'node:fs';

const [reportPath, testStatus, failedSteps] = process.argv.slice(2);

function readTests() {
  try {
    return JSON.parse(readFileSync(reportPath, 'utf8')).testResults.flatMap((file) => file.assertionResults);
  } catch {
    console.log('FAILED: the tests left no report');
    return [];
  }
}

const tests = readTests();
const others = tests.filter(({ status }) => status !== 'passed');
for (const { status, fullName } of others) console.log(`${status.toUpperCase()}: ${fullName}`);

// A failed build, a file that does not load and an unhandled error each fail the run without failing a test.
const isUnexplained = tests.length === 0 || (testStatus !== '0' && !others.some(({ status }) => status === 'failed'));
const failed = others.length + Number(isUnexplained) + Number(failedSteps);
console.log(`${tests.length - others.length} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
