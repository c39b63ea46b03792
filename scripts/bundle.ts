import path from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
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

/** Each is `dist/NAME.cjs`, which is `src/start.ts`, and a bundle of its own code. */
const programs = {
  agents: 'src/agents/main.ts',
  call: 'src/review/call/main.ts',
  cli: 'src/cli/main.ts',
  hooks: 'src/hooks/main.ts',
  tools: 'src/review/tools/main.ts',
};

/** What an `import()` loads from a bundle of its own, so that a hook parses nothing that it does not run. */
const loadedLater = [
  'src/agents/guard/git-settings.ts',
  'src/agents/guard/globs.ts',
  'src/agents/guard/index.ts',
  'src/agents/guard/verdict.ts',
  'src/agents/observe/index.ts',
  'src/agents/observe/respond.ts',
  'src/cli/all-commands.ts',
  'src/cli/fingerprint.ts',
  'src/cli/pre-commit.ts',
  'src/cli/status.ts',
  'src/gate/proofs/version.ts',
  'src/mcp/server.ts',
  'src/receipts/publish/on-push.ts',
  'src/report/index.ts',
  'src/review/secrets/masker.ts',
  'src/review/summaries/lockfile.ts',
  'src/setup/index.ts',
  // Each of these takes 7 ms to load, which most commands can do without.
  '@clack/prompts',
  'execa',
];

export async function bundle(): Promise<void> {
  for (const outdated of await glob('dist/*.cjs*', { cwd: root, absolute: true })) await fs.remove(outdated);
  const [sources] = await Promise.all([bundlePrograms(), bundleLibrary()]);
  await fs.writeFile(path.join(root, 'dist/licences.txt'), await licencesOf(root, sources));
  await fs.writeFile(path.join(root, 'dist/parts.cjs'), partsLoader());
  await fs.chmod(path.join(root, 'dist/cli.cjs'), 0o755);
}

/** They are CommonJS, which starts faster than ESM. Returns the files that went into them. */
async function bundlePrograms(): Promise<string[]> {
  const { metafile } = await build({
    ...common,
    entryPoints: Object.fromEntries([
      ...Object.entries(programs).flatMap(([name, main]) => [
        [name, 'src/start.ts'],
        [`${name}-main`, main],
      ]),
      ...loadedLater.map((source) => [bundleName(source), source]),
    ]),
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    minify: true,
    supported: { 'dynamic-import': false },
    define: { 'import.meta.dirname': '__dirname' },
    plugins: [split, plainBuiltins, lazyPromises],
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}

/** A script that fails unless a copy of the program is whole. It only looks for the bundles that would start a program. */
function partsLoader(): string {
  const mains = Object.keys(programs).flatMap((name) => [name, `${name}-main`]);
  return [
    ...mains.map((name) => `require.resolve('./${name}.cjs');\n`),
    ...loadedLater.map((source) => `require('./${bundleName(source)}.cjs');\n`),
  ].join('');
}

function bundleName(source: string): string {
  return source.replace(/^src\/|^@|\.ts$/g, '').replaceAll('/', '-');
}

/** Points each `import()` at its bundle. A bundle has its own copy of what it shares, so none comes by accident. */
const split: Plugin = {
  name: 'split',
  setup({ onResolve }) {
    onResolve({ filter: /./ }, ({ kind, resolveDir, path: target }) => {
      if (kind !== 'dynamic-import') return undefined;
      const isOwn = target.startsWith('.') && !resolveDir.includes('node_modules');
      const source = isOwn ? sourceAt(path.resolve(resolveDir, target)) : target;
      if (loadedLater.includes(source)) return { path: `./${bundleName(source)}.cjs`, external: true };
      const text = `Import ${source} statically, or add it to loadedLater in scripts/bundle.ts.`;
      return isOwn ? { errors: [{ text }] } : undefined;
    });
  },
};

/** As `loadedLater` spells it, on Windows too. */
function sourceAt(imported: string): string {
  return path.relative(root, imported).replaceAll(path.sep, '/').replace(/\.js$/, '.ts');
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

/** `which` would load `fs/promises` for a function that we do not call, at a millisecond for each hook. */
const lazyPromises: Plugin = {
  name: 'lazy-promises',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^node:fs\/promises$/ }, ({ resolveDir, path: name }) =>
      resolveDir.includes('isexe') ? { path: name, namespace: 'lazy' } : undefined,
    );
    onLoad({ filter: /./, namespace: 'lazy' }, () => ({
      contents: `exports.stat = (file) => require('node:fs').promises.stat(file);`,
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
