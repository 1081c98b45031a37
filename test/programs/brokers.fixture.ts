import { existsSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram } from './catalog.mjs';
import { freePorts, runProgram, startInScope, startProgram } from './process.fixture.js';

export const REDIS_PROGRAMS = ['redis-server', 'redis-cli'];
export const RABBITMQ_PROGRAMS = ['rabbitmq-server'];
/** With characters that a URL has to encode. */
const BROKER_PASSWORD = 'hunter2/@?';

/** The folder that a Debian bundle was unpacked into, or `/`, and an environment in which its libraries are found. */
export function debianRoot(program: string) {
  const root = join(dirname(findProgram(program)), '..', '..');
  const libraries = ['lib', 'usr/lib'].map((name) => join(root, name)).filter(existsSync);
  const byMachine = libraries.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.includes('-linux-'))
      .map((name) => join(folder, name)),
  );
  return { root, env: { PATH: '/usr/bin:/bin', LANG: 'C.UTF-8', LD_LIBRARY_PATH: byMachine.join(':') } };
}

/** A real Redis with a password. With `tls` it also listens at `secureUrl`, where clients must show that certificate. */
export function startRedis(tls?: { certFile: string; keyFile: string }) {
  return startInScope(async ({ folder, keep }) => {
    const [port, securePort] = await freePorts(2);
    const flags = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', BROKER_PASSWORD];
    if (tls) {
      flags.push('--tls-port', `${securePort}`, '--tls-key-file', tls.keyFile);
      flags.push('--tls-cert-file', tls.certFile, '--tls-ca-cert-file', tls.certFile);
    }
    const cli = (...args: string[]) =>
      runProgram('redis-cli', ['-h', '127.0.0.1', '-p', `${port}`, '-a', BROKER_PASSWORD, ...args]).trim();
    async function start() {
      const started = keep(startProgram('redis-server', flags, { cwd: folder }));
      await started.until(async () => cli('ping') === 'PONG');
      return started;
    }
    let server = await start();
    const login = `:${encodeURIComponent(BROKER_PASSWORD)}@127.0.0.1`;
    return {
      url: `redis://${login}:${port}`,
      secureUrl: `rediss://${login}:${securePort}`,
      cli,
      crash: () => server.stop(),
      restart: async () => void (server = await start()),
    };
  });
}

/** A real RabbitMQ with one user and one virtual host. It and its port mapper listen on loopback alone. */
export function startRabbitMq() {
  return startInScope(async ({ folder, keep }) => {
    const [port, mapperPort, nodePort] = await freePorts(3);
    const debian = debianRoot('rabbitmq-server');
    const inside = (parent: string, start: string) =>
      join(
        parent,
        readdirSync(parent).find((name) => name.startsWith(start)),
      );
    const erlang = join(debian.root, 'usr/lib/erlang');
    const erts = join(inside(erlang, 'erts-'), 'bin');
    const home = realpathSync(inside(join(debian.root, 'usr/lib/rabbitmq/lib'), 'rabbitmq_server-'));
    const write = (name: string, text: string) => (
      writeFileSync(join(folder, name), text, { mode: 0o700 }),
      join(folder, name)
    );

    // Debian's own `erl` looks for Erlang in /usr, and its `rabbitmq-server` for a system account.
    write('erl', `#!/bin/sh\nROOTDIR='${erlang}' BINDIR='${erts}' EMU=beam PROGNAME=erl exec '${erts}/erlexec' "$@"\n`);
    const settings = [
      `listeners.tcp.1 = 127.0.0.1:${port}`,
      'distribution.listener.interface = 127.0.0.1',
      'default_vhost = jobs',
      'default_user = scaler',
      `default_pass = ${BROKER_PASSWORD}`,
    ];
    const env = {
      ...debian.env,
      PATH: `${folder}:${debian.env.PATH}`,
      HOME: folder,
      ERL_EPMD_ADDRESS: '127.0.0.1',
      ERL_EPMD_PORT: `${mapperPort}`,
      RABBITMQ_NODENAME: 'rabbit@localhost',
      RABBITMQ_DIST_PORT: `${nodePort}`,
      RABBITMQ_CONFIG_FILE: write('rabbitmq.conf', `${settings.join('\n')}\n`),
      RABBITMQ_CONF_ENV_FILE: write('rabbitmq-env.conf', ''),
      RABBITMQ_ENABLED_PLUGINS_FILE: write('plugins', '[].\n'),
      RABBITMQ_MNESIA_BASE: join(folder, 'data'),
      RABBITMQ_LOG_BASE: join(folder, 'log'),
      RABBITMQ_ALLOW_INPUT: 'true',
      RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS:
        '-noinput +S 1 +sbwt none -start_epmd false -kernel inet_dist_use_interface {127,0,0,1}',
    };
    keep(startProgram(join(erts, 'epmd'), [], { env }));
    const server = keep(startProgram(join(home, 'sbin/rabbitmq-server'), [], { env, cwd: folder }));
    await server.until(async () => server.output.stdout.includes('completed with'));
    return { url: `amqp://scaler:${encodeURIComponent(BROKER_PASSWORD)}@127.0.0.1:${port}/jobs` };
  });
}
