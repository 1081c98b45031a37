import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../workspace.mjs';

const asDeclarationFile = (path) => path.replace(/\.ts$/, '.d.ts');

function compilerOptions() {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [] }, ts.sys, ROOT);
  return { ...options, noEmit: false, declaration: true, emitDeclarationOnly: true, noCheck: true };
}

/**
 * Compiles `sources` to declarations in memory, and reads those as a user's compiler would: with no bodies, and
 * with every inferred type written out. Gives the type checker, and the module of each source.
 */
export function readDeclarations(sources) {
  const options = compilerOptions();
  const emitted = new Map();
  ts.createProgram(sources, options).emit(undefined, (path, text) => emitted.set(path, text));

  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (path) => emitted.get(asDeclarationFile(path)) ?? readFile(path);
  const program = ts.createProgram(sources, options, host);
  const checker = program.getTypeChecker();
  return { checker, modules: sources.map((path) => checker.getSymbolAtLocation(program.getSourceFile(path))) };
}
