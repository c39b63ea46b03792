import { $, fs, os, path } from 'zx';
import { digest } from '../src/platform/digest.js';

export const toolsCache: string = path.join(
  process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'),
  'review-gate',
);

/**
 * Installs npm packages outside the project's dependencies, and returns their folder. They can come to
 * over 1 GB, so all checkouts share one copy of each set of versions.
 */
export async function installTools(
  name: string,
  dependencies: Record<string, string>,
  flags: string[] = [],
): Promise<string> {
  const manifest = JSON.stringify({ private: true, dependencies });
  const folder = path.join(toolsCache, `${name}-${digest(manifest, 12)}`);
  if (fs.existsSync(folder)) return folder;

  await fs.ensureDir(toolsCache);
  const draft = await fs.mkdtemp(`${folder}-draft-`);
  try {
    await fs.writeFile(path.join(draft, 'package.json'), manifest);
    await $({ cwd: draft, stdio: 'inherit' })`npm install --prefix ${draft} --no-audit --no-fund ${flags}`;
    await fs.rename(draft, folder);
  } catch (error) {
    // Another run may have finished first.
    if (!fs.existsSync(folder)) throw error;
  } finally {
    await fs.remove(draft);
  }
  return folder;
}

/** Runs vitest with the script's own arguments, and exits as it does. */
export async function runSuite(variables: Record<string, string>, prefix: string[] = []): Promise<void> {
  const env = { ...process.env, ...variables };
  const command = [...prefix, 'npx', 'vitest', 'run', ...process.argv.slice(2)];
  const { exitCode } = await $({ env, stdio: 'inherit', nothrow: true })`${command}`;
  process.exitCode = exitCode ?? 1;
}
