import path from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { fs } from 'zx';

const root = path.join(import.meta.dirname, '..');

/** Each program is a bundle of its own, so that a hook parses nothing that it does not run. */
const programs: Record<string, string> = {
  cli: 'src/cli/main.ts',
};

export async function bundle(): Promise<void> {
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
  await fs.remove(path.join(root, 'dist'));
  await build({ ...common, entryPoints: programs, format: 'cjs', outExtension: { '.js': '.cjs' } });
}
