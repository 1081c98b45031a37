import { execFileSync, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, it } from 'vitest';
import { describeAbsent, findProgram } from './catalog.mjs';

// The watcher ends the process group once standard input closes, so nothing outlives even a test run that is killed.
const WITH_WATCHER = 'exec 3<&0; (read _ <&3; kill -9 0) >/dev/null 2>&1 & exec "$@"';

/**
 * `describe`, or one skipped test that says which of `programs` are absent and how to get them. Its tag keeps
 * it out of `npm run test:quick`.
 */
export function describeWith(programs: string[], name: string, suite: () => void) {
  const absent = describeAbsent(programs);
  if (!absent) return describe(name, { tags: ['program'] }, suite);
  it(name, { tags: ['program'] }, ({ skip }) => {
    console.warn(`Skipped "${name}": ${absent}`);
    skip(absent);
  });
}

/** Starts a program that keeps running. `name` is one from the catalog, or a path. */
export function startProgram(name: string, args: string[], options = {}) {
  const child = spawn('/bin/sh', ['-c', WITH_WATCHER, 'sh', findProgram(name) ?? name, ...args], {
    detached: true,
    ...options,
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const exited = once(child, 'close').then(([status]) => status as number | null);

  return {
    output,
    exited,
    stop(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal);
      return exited;
    },
    /** Waits until `isReady` gives true, and fails with the program's last words if it never does. */
    async until(isReady: () => Promise<boolean>, timeoutMs = 90_000) {
      const deadline = Date.now() + timeoutMs;
      while (!(await isReady().catch(() => false))) {
        const hasEnded = child.exitCode !== null || child.signalCode !== null;
        if (hasEnded || Date.now() > deadline) throw new Error(`${name} did not start:\n${output.stderr.slice(-2000)}`);
        await sleep(100);
      }
    },
  };
}

/** Runs a program to its end, and gives what it printed. */
export function runProgram(name: string, args: string[], cwd?: string) {
  return execFileSync(findProgram(name), args, { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** Loopback ports that are free now, and all different. */
export async function freePorts(count: number) {
  const ports: number[] = [];
  while (ports.length < count) {
    // Below the range that the system hands out, where a connection could take the port before its program binds it.
    const port = randomInt(10_000, 32_000);
    const server = createServer().listen(port, '127.0.0.1');
    const isFree = await once(server, 'listening').then(Boolean, () => false);
    if (isFree) await once(server.close(), 'close');
    if (isFree && !ports.includes(port)) ports.push(port);
  }
  return ports;
}

/** A temporary folder, and the things to end before it is removed. */
export function createScope() {
  const folder = mkdtempSync(join(tmpdir(), 'prescale-test-'));
  const running: { stop(): unknown }[] = [];
  return {
    folder,
    keep<T extends { stop(): unknown }>(thing: T) {
      running.push(thing);
      return thing;
    },
    async stop() {
      for (const thing of running.splice(0).reverse()) await thing.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Runs `start` in a new scope, which ends if it fails, and otherwise with the `stop` that is added to its result. */
export async function startInScope<T>(start: (scope: ReturnType<typeof createScope>) => Promise<T>) {
  const scope = createScope();
  try {
    return { ...(await start(scope)), stop: scope.stop };
  } catch (error) {
    await scope.stop();
    throw error;
  }
}

/** A self-signed certificate for 127.0.0.1 and `dnsName`, written to `folder`. */
export function createCertificate(folder: string, dnsName = 'localhost') {
  const [certFile, keyFile] = [join(folder, 'tls.crt'), join(folder, 'tls.key')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=prescale-test'.split(' ');
  const names = `subjectAltName=IP:127.0.0.1,DNS:${dnsName}`;
  runProgram('openssl', [...request, '-addext', names, '-out', certFile, '-keyout', keyFile]);
  return { certFile, keyFile, cert: readFileSync(certFile, 'utf8'), key: readFileSync(keyFile, 'utf8') };
}
