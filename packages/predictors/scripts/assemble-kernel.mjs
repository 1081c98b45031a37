// Assembles src/kernel/kernel.wat into the module that ships. A test fails while the two differ.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import wabt from 'wabt';

const folder = new URL('../src/kernel/', import.meta.url);

export async function assembleKernel() {
  const module = (await wabt()).parseWat('kernel.wat', readFileSync(new URL('kernel.wat', folder), 'utf8'));
  module.validate();
  return Buffer.from(module.toBinary({}).buffer).toString('base64');
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const header = '// Made from kernel.wat by scripts/assemble-kernel.mjs.';
  const source = `${header}\nexport const KERNEL_WASM: string =\n  '${await assembleKernel()}';\n`;
  writeFileSync(new URL('kernel.generated.ts', folder), source);
}
