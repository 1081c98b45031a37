import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { describeAbsent, findProgram } from './catalog.mjs';

export const CHROMIUM = 'chromium-headless-shell';

const NO_TRAFFIC = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND',
];

/** Starts Debian's Chromium, with no network. What it writes goes in `folder`. */
export function launchChromium(folder) {
  if (!findProgram(CHROMIUM)) throw new Error(describeAbsent([CHROMIUM]));
  const root = join(findProgram(CHROMIUM), '..', '..', '..');
  const fonts = join(folder, 'fonts.conf');
  writeFileSync(fonts, fontsConfiguration(root, join(folder, 'fonts')));
  return chromium.launch({
    // The script in bin would look for this under /usr.
    executablePath: join(root, 'usr/lib/chromium', CHROMIUM),
    args: [...NO_TRAFFIC, '--disable-gpu', '--disable-lcd-text', '--font-render-hinting=none'],
    env: { HOME: folder, LANG: 'C.UTF-8', FONTCONFIG_FILE: fonts, LD_LIBRARY_PATH: librariesOf(root).join(':') },
  });
}

function librariesOf(root) {
  return [join(root, 'lib'), join(root, 'usr/lib')]
    .filter(existsSync)
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((folder) => /-linux-gnu\w*$/.test(folder))
    .flatMap((folder) => [folder, join(folder, 'pulseaudio')]);
}

/** The bundle's own fonts, so that text takes the same room everywhere. */
function fontsConfiguration(root, cache) {
  const alias = (name, font) =>
    `<alias binding="same"><family>${name}</family><prefer><family>${font}</family></prefer></alias>`;
  const aliases = ['system-ui', 'sans-serif', 'sans'].map((name) => alias(name, 'Inter'));
  const folders = `<dir>${join(root, 'usr/share/fonts')}</dir><cachedir>${cache}</cachedir>`;
  return `<fontconfig>${folders}${aliases.join('')}${alias('monospace', 'DejaVu Sans Mono')}</fontconfig>`;
}
