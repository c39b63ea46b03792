import path from 'node:path';
import { type BuildOptions, build, type OnResolveResult, type Plugin } from 'esbuild';
import { fs, glob } from 'zx';
import { licencesOf } from './licences.js';

const root = path.join(import.meta.dirname, '..');

const common: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  outdir: 'dist',
  // jsonc-parser's `main` build loads its parts in a way that cannot be bundled.
  mainFields: ['module', 'main'],
  logLevel: 'warning',
};

// Each takes 7 ms to load, which most commands can do without.
const heavyLibraries = /^(execa|@clack\/prompts)$/;

export async function bundle(): Promise<void> {
  for (const outdated of await glob('dist/*.cjs*', { cwd: root, absolute: true })) await fs.remove(outdated);
  const [sources] = await Promise.all([bundlePrograms(), bundleLibrary()]);
  await fs.writeFile(path.join(root, 'dist/licences.txt'), await licencesOf(root, sources));
  await fs.chmod(path.join(root, 'dist/cli.cjs'), 0o755);
}

/**
 * Each `main.ts` is a program, under the name of its folder. They are CommonJS, which starts faster than
 * ESM. Each `import()` of our own code or a heavy library becomes a bundle too, so that a hook parses
 * nothing that it does not run. Returns the files that went into them.
 */
async function bundlePrograms(): Promise<string[]> {
  const nameOf = (source: string): string => source.replace(/^src\/|^@|\.ts$/g, '').replaceAll('/', '-');
  const entries = new Map<string, string>();
  for (const main of await glob('src/*/main.ts', { cwd: root })) {
    entries.set(path.basename(path.dirname(main)), 'src/start.ts').set(nameOf(main), main);
  }
  const apart = (source: string): OnResolveResult => {
    entries.set(nameOf(source), source);
    return { path: `./${nameOf(source)}.cjs`, external: true };
  };
  const split: Plugin = {
    name: 'split',
    setup({ onResolve }) {
      onResolve({ filter: /^\./ }, ({ kind, resolveDir, path: target }) => {
        if (kind !== 'dynamic-import' || resolveDir.includes('node_modules')) return undefined;
        const source = path.relative(root, path.resolve(resolveDir, target)).replace(/\.js$/, '.ts');
        return apart(source);
      });
      onResolve({ filter: heavyLibraries }, ({ kind, path: library }) =>
        kind === 'dynamic-import' ? apart(library) : undefined,
      );
    },
  };
  const sources: string[] = [];
  for (const [name, source] of entries) {
    const { metafile } = await build({
      ...common,
      entryPoints: { [name]: source },
      format: 'cjs',
      outExtension: { '.js': '.cjs' },
      minify: true,
      supported: { 'dynamic-import': false },
      define: { 'import.meta.dirname': '__dirname' },
      plugins: [split, plainBuiltins],
      metafile: true,
    });
    sources.push(...Object.keys(metafile.inputs));
  }
  return sources;
}

/** For each file with `import fs from 'node:fs'`, esbuild would copy every property of `fs` at start-up. */
const plainBuiltins: Plugin = {
  name: 'plain-builtins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:(fs|os|path)$/ }, ({ kind, resolveDir, path: name }) =>
      kind === 'import-statement' && !resolveDir.includes('node_modules')
        ? { path: name, namespace: 'builtin' }
        : undefined,
    );
    onLoad({ filter: /./, namespace: 'builtin' }, ({ path: name }) => ({
      contents: `export default require('${name}');`,
    }));
  },
};

async function bundleLibrary(): Promise<void> {
  // The CommonJS libraries inside expect `require` and `__filename`.
  const js =
    "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);";
  await build({
    ...common,
    entryPoints: ['src/index.ts'],
    format: 'esm',
    banner: { js },
    define: { __filename: 'import.meta.filename' },
  });
}
