import { $ } from 'zx';
import { installTools, runSuite } from './installed-suite.js';

const clients = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@github/copilot': '1.0.102',
  '@google/gemini-cli': '0.72.0',
  '@openai/codex': '0.177.4',
  'opencode-ai': '1.19.5',
};

const folder = await installTools('clients', clients);
await runSuite({ SUITE: 'clients', CLIENTS_FOLDER: folder }, await offline());

/** The words that run a command with loopback as its only network, where the system allows that. */
async function offline(): Promise<string[]> {
  const prefix = ['unshare', '-n', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  if ((await $({ quiet: true, nothrow: true })`${prefix} true`).ok) return prefix;
  console.warn('`unshare -n` does not work here, so the clients are not cut off from the network.');
  return [];
}
