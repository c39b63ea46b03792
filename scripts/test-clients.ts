import { createHash } from 'node:crypto';
import { $, fs, os, path } from 'zx';

const clients = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@github/copilot': '1.0.102',
  '@google/gemini-cli': '0.72.0',
  '@openai/codex': '0.177.4',
  'opencode-ai': '1.19.5',
};

const env = { ...process.env, SUITE: 'clients', CLIENTS_FOLDER: await installClients() };
const vitest = ['npx', 'vitest', 'run', ...process.argv.slice(2)];
const { exitCode } = await $({ env, stdio: 'inherit', nothrow: true })`${[...(await offline()), ...vitest]}`;
process.exitCode = exitCode ?? 1;

/** The clients come to over 1 GB, so all checkouts share one copy of each set of versions. */
async function installClients(): Promise<string> {
  const manifest = JSON.stringify({ private: true, dependencies: clients });
  const cache = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'review-gate');
  const folder = path.join(
    cache,
    `clients-${createHash('sha256').update(manifest).digest('hex').slice(0, 12)}`,
  );
  if (fs.existsSync(folder)) return folder;

  await fs.ensureDir(cache);
  const draft = await fs.mkdtemp(`${folder}-draft-`);
  try {
    await fs.writeFile(path.join(draft, 'package.json'), manifest);
    await $({ cwd: draft, stdio: 'inherit' })`npm install --prefix ${draft} --no-audit --no-fund`;
    await fs.rename(draft, folder);
  } catch (error) {
    // Another run may have finished first.
    if (!fs.existsSync(folder)) throw error;
  } finally {
    await fs.remove(draft);
  }
  return folder;
}

/** The words that run a command with loopback as its only network, where the system allows that. */
async function offline(): Promise<string[]> {
  const prefix = ['unshare', '-n', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  if ((await $({ quiet: true, nothrow: true })`${prefix} true`).ok) return prefix;
  console.warn('`unshare -n` does not work here, so the clients are not cut off from the network.');
  return [];
}
