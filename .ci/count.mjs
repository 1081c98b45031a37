// Prints the last line of a CI run, from the number of failed steps, and then for each run of vitest its JSON report
// and its exit status.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';

const [failedSteps, ...runs] = process.argv.slice(2);

function readTests(reportPath) {
  try {
    return JSON.parse(readFileSync(reportPath, 'utf8')).testResults.flatMap((file) => file.assertionResults);
  } catch {
    console.log(`FAILED: there is no ${basename(reportPath)}`);
    return [];
  }
}

let [passed, failed] = [0, Number(failedSteps)];
while (runs.length > 0) {
  const [reportPath, exitStatus] = runs.splice(0, 2);
  const tests = readTests(reportPath);
  const others = tests.filter(({ status }) => status !== 'passed');
  for (const { status, fullName } of others) console.log(`${status.toUpperCase()}: ${fullName}`);

  // A failed build, a file that does not load and an unhandled error each fail the run without failing a test.
  const isUnexplained = tests.length === 0 || (exitStatus !== '0' && !others.some(({ status }) => status === 'failed'));
  passed += tests.length - others.length;
  failed += others.length + Number(isUnexplained);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
