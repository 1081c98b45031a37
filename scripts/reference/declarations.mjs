import { join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../workspace.mjs';

function compilerOptions() {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [] }, ts.sys, ROOT);
  return { ...options, noEmit: false, declaration: true, emitDeclarationOnly: true, noCheck: true };
}

/** The sources as they are written, with all that they import. */
export function readSources(paths) {
  const program = ts.createProgram(paths, compilerOptions());
  const checker = program.getTypeChecker();

  /** The symbol that a file declares under this name, exported or not. Its path is from packages/. */
  function find(path, name) {
    const symbol = program.getSourceFile(join(ROOT, 'packages', path))?.locals.get(name);
    if (!symbol) throw new Error(`The reference is written from ${name} in packages/${path}, which is not there`);
    return checker.getExportSymbolOfSymbol(symbol);
  }
  const files = program.getSourceFiles().filter(({ fileName }) => !fileName.includes('/node_modules/'));
  return { program, checker, files, find };
}

/**
 * Compiles the `entries` to declarations in memory, and reads those as a user's compiler would: with no bodies, and
 * with every inferred type written out. Gives the type checker, and the module of each entry.
 */
export function readDeclarations(entries, { program: written } = readSources(entries)) {
  const options = written.getCompilerOptions();
  const host = ts.createCompilerHost(options);
  host.getSourceFile = (path, version) => {
    const source = written.getSourceFile(path);
    if (!source || source.isDeclarationFile) return source;
    let declarations;
    written.emit(source, (_, text) => (declarations = text));
    return ts.createSourceFile(path, declarations, version);
  };
  const program = ts.createProgram(entries, options, host);
  const checker = program.getTypeChecker();
  return { checker, modules: entries.map((path) => checker.getSymbolAtLocation(program.getSourceFile(path))) };
}
