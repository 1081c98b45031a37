// Imports one module, and prints what that did to the process.
import { createHook } from 'node:async_hooks';
import { Session } from 'node:inspector';
// In Node 24, importing these opens stderr and sets up `fetch`. That is Node's doing, so it comes before the watch.
import 'node:http';
import 'node:util';

const listenersOf = () => process.eventNames().map((name) => `${String(name)} ${process.listenerCount(name)}`);
const marks = () => [
  ...Reflect.ownKeys(globalThis).map(String),
  ...listenersOf(),
  ...Object.entries(process.env).map(String),
];

const started = new Set();
const hook = createHook({
  init(_, type) {
    if (/Timeout|TCP|UDP|PIPE|PROCESS|SIGNAL|WORKER|GETADDRINFO|WATCHER|FSEVENT/.test(type)) started.add(type);
  },
});

const before = marks();
hook.enable();
await import(process.argv[2]);
await new Promise((resolve) => setImmediate(resolve));
hook.disable();
const changed = marks().filter((mark) => !before.includes(mark));

// A debugger that attaches is told of every script so far, be it CommonJS or an ES module.
const loaded = new Set();
const session = new Session();
session.connect();
session.on('Debugger.scriptParsed', ({ params }) => {
  const name = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(params.url)?.[1];
  if (name) loaded.add(name);
});
session.post('Debugger.enable');
session.disconnect();

console.log(JSON.stringify({ loaded: [...loaded].sort(), started: [...started], changed }));
