import path from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { fs, glob } from 'zx';

const root = path.join(import.meta.dirname, '..');

/** What the launchers and the package's `bin` start: each `main.ts`, under the name of its folder. */
const programs = glob
  .sync('src/*/main.ts', { cwd: root })
  .map((source) => [path.basename(path.dirname(source)), source] as const);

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

export async function bundle(): Promise<void> {
  for (const outdated of await glob('dist/*.cjs', { cwd: root, absolute: true })) await fs.remove(outdated);
  await Promise.all([bundlePrograms(), bundleLibrary()]);
  await fs.chmod(path.join(root, 'dist/cli.cjs'), 0o755);
}

/**
 * CommonJS, which starts faster than ESM. Each `import()` of our own code becomes a bundle of its own,
 * so that a hook parses nothing that it does not run.
 */
async function bundlePrograms(): Promise<void> {
  const entries = new Map(programs);
  const split: Plugin = {
    name: 'split',
    setup({ onResolve }) {
      onResolve({ filter: /^\./ }, ({ kind, resolveDir, path: target }) => {
        if (kind !== 'dynamic-import' || resolveDir.includes('node_modules')) return undefined;
        const source = path.relative(root, path.resolve(resolveDir, target)).replace(/\.js$/, '.ts');
        const name = source.replace(/^src\/|\.ts$/g, '').replaceAll('/', '-');
        entries.set(name, source);
        return { path: `./${name}.cjs`, external: true };
      });
    },
  };
  for (const [name, source] of entries) {
    await build({
      ...common,
      entryPoints: { [name]: source },
      format: 'cjs',
      outExtension: { '.js': '.cjs' },
      minify: true,
      supported: { 'dynamic-import': false },
      define: { 'import.meta.dirname': '__dirname' },
      plugins: [split],
    });
  }
}

async function bundleLibrary(): Promise<void> {
  // The CommonJS libraries inside expect a `require`.
  const js =
    "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);";
  await build({ ...common, entryPoints: ['src/index.ts'], format: 'esm', banner: { js } });
}
