import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { debianRoot } from './brokers.fixture.js';
import { cacheFolder } from './catalog.mjs';
import { createScope, startProgram } from './process.fixture.js';

export const CELERY_PROGRAMS = ['celery'];

const APP = fileURLToPath(new URL('celery_app.py', import.meta.url));

/** A task that runs until it is told to finish. The rest are the options of `apply_async`. */
export interface Task {
  label: string;
  queue?: string;
  priority?: number;
  countdown?: number;
}

/** Debian's Celery with `settings`: real workers, and a real producer. */
export function createCeleryApp(settings: object) {
  const { folder, keep, stop } = createScope();
  const debian = debianRoot('celery');
  // Debian's own, which may not be the first on PATH.
  const python = [join(debian.root, 'usr/bin/python3'), '/usr/bin/python3'].find(existsSync);
  const env = {
    ...debian.env,
    PYTHONPATH: [join(APP, '..'), join(debian.root, 'usr/lib/python3/dist-packages')].join(':'),
    PYTHONPYCACHEPREFIX: join(cacheFolder(), 'python-bytecode'),
    PYTHONUNBUFFERED: '1',
    TEST_SETTINGS: JSON.stringify(settings),
    TEST_FOLDER: folder,
  };

  return {
    stop,
    send: (...tasks: Task[]) => promisify(execFile)(python, [APP, JSON.stringify(tasks)], { env }),
    finish: (...labels: string[]) => labels.forEach((label) => writeFileSync(join(folder, `${label}.finish`), '')),
    /** The worker of each running task, by its label, as the tasks themselves tell it. */
    running(): Record<string, string> {
      const files = readdirSync(folder).filter((name) => name.endsWith('.running'));
      return Object.fromEntries(files.map((name) => [name.split('.')[0], readFileSync(join(folder, name), 'utf8')]));
    },
    async startWorker(name: string, flags: string) {
      const pidFile = join(folder, `${name}.pid`);
      const command = `-m celery -A celery_app worker -l info --without-mingle -n ${name} ${flags}`.split(' ');
      const worker = keep(startProgram(python, [...command, '--pidfile', pidFile], { env, cwd: folder }));
      await worker.until(async () => worker.output.stderr.includes(' ready.'));
      const pid = Number(readFileSync(pidFile, 'utf8'));
      return { ...worker, freeze: () => process.kill(pid, 'SIGSTOP'), thaw: () => process.kill(pid, 'SIGCONT') };
    },
  };
}
