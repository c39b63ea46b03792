import fs from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { stringify as toml } from 'smol-toml';
import type { Sandbox } from '../../support/sandbox.js';
import { ModelServer } from './model-server.js';
import type { Message } from './wire-formats.js';

const installed = process.env.CLIENTS_FOLDER;
if (!installed) throw new Error('Run these tests with `npm run test:clients`, which installs the clients.');

interface Client {
  /** Points the client at the model, with a dummy key, and trusts the sandbox's current folder. */
  configure(sandbox: Sandbox, url: string, settings: object): void;
  /** The command that runs it as an agent, with leave to use the shell. */
  agent: string;
  /** The turn that calls an MCP tool. Codex refuses, headless, one that lacks `readOnlyHint`. */
  mcpCall(server: string, tool: string, input: object): Message;
  /** The turn that creates a file with the client's own tool. */
  writeCall(file: string, content: string): Message;
}

const home = (sandbox: Sandbox, file: string) => path.join(sandbox.env.HOME, file);

const claude: Client = {
  configure(sandbox, url, settings) {
    Object.assign(sandbox.env, {
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    });
    sandbox.write(home(sandbox, '.claude/settings.json'), JSON.stringify(settings));
  },
  agent: 'claude -p go --allowedTools Bash Write',
  mcpCall: (server, tool, input) => ({ tool: `mcp__${server}__${tool}`, input }),
  writeCall: (file, content) => ({ tool: 'Write', input: { file_path: file, content } }),
};

const codex: Client = {
  configure(sandbox, url, settings) {
    sandbox.env.MOCK_KEY = 'dummy';
    const mock = { name: 'mock', base_url: `${url}/v1`, env_key: 'MOCK_KEY', wire_api: 'responses' };
    const config = {
      model_provider: 'mock',
      model_providers: { mock },
      analytics: { enabled: false },
      // A login shell would replace the sandbox's PATH with the machine's.
      allow_login_shell: false,
      projects: { [sandbox.cwd]: { trust_level: 'trusted' } },
      sandbox_workspace_write: { exclude_slash_tmp: true },
      ...settings,
    };
    sandbox.write(home(sandbox, '.codex/config.toml'), toml(config));
  },
  agent: 'codex exec --dangerously-bypass-hook-trust -s danger-full-access go',
  mcpCall: (server, tool, input) => ({ namespace: `mcp__${server}`, tool, input }),
  writeCall: (file, content) => ({
    tool: 'apply_patch',
    input: { raw: `*** Begin Patch\n*** Add File: ${file}\n+${content}*** End Patch` },
  }),
};

const gemini: Client = {
  configure(sandbox, url, settings) {
    Object.assign(sandbox.env, { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: url });
    const config = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      ...settings,
    };
    sandbox.write(home(sandbox, '.gemini/settings.json'), JSON.stringify(config));
    sandbox.write(
      home(sandbox, '.gemini/trustedFolders.json'),
      JSON.stringify({ [sandbox.cwd]: 'TRUST_FOLDER' }),
    );
  },
  agent: 'gemini -m gemini-2.5-flash --yolo -p go',
  mcpCall: (server, tool, input) => ({ tool: `mcp_${server}_${tool}`, input }),
  writeCall: (file, content) => ({ tool: 'write_file', input: { file_path: file, content } }),
};

const copilot: Client = {
  configure(sandbox, url, settings) {
    Object.assign(sandbox.env, {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
      COPILOT_MODEL: 'mock',
      // It unpacks itself here, which is too slow to do for each test.
      XDG_CACHE_HOME: path.join(installed, 'cache'),
    });
    const config = { trustedFolders: [sandbox.cwd], ...settings };
    sandbox.write(home(sandbox, '.copilot/config.json'), JSON.stringify(config));
  },
  agent: 'copilot --allow-all-tools -s -p go',
  mcpCall: (server, tool, input) => ({ tool: `${server}-${tool}`, input }),
  writeCall: (file, content) => ({ tool: 'create', input: { path: file, file_text: content } }),
};

const opencode: Client = {
  configure(sandbox, url, settings) {
    Object.assign(sandbox.env, {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      npm_config_offline: 'true',
    });
    const options = { baseURL: `${url}/v1`, apiKey: 'dummy' };
    const mock = { npm: '@ai-sdk/openai-compatible', options, models: { m: {} } };
    const config = { model: 'mock/m', provider: { mock }, ...settings };
    sandbox.write(home(sandbox, '.config/opencode/opencode.json'), JSON.stringify(config));
  },
  // A title saves the request that would ask the model for one.
  agent: 'opencode run --title test go',
  mcpCall: (server, tool, input) => ({ tool: `${server}_${tool}`, input }),
  writeCall: (file, content) => ({ tool: 'write', input: { filePath: file, content } }),
};

export const clients = { claude, codex, gemini, copilot, opencode };

/**
 * Puts a real client on the sandbox's PATH, talking to a scripted model of its own, and returns that
 * model. `settings` are added to the client's user-level settings.
 */
export async function setUpClient(sandbox: Sandbox, name: keyof typeof clients, settings: object = {}) {
  const model = await ModelServer.start();
  fs.symlinkSync(path.join(installed, 'node_modules/.bin', name), path.join(sandbox.bin, name));
  sandbox.env.SHELL = path.join(sandbox.bin, 'bash');
  clients[name].configure(sandbox, model.url, settings);
  return model;
}

/** Like `Sandbox.try`, but leaves this process free to play the model. */
export async function tryAsync(sandbox: Sandbox, script: string) {
  const { exitCode, stdout, stderr } = await execa(
    path.join(sandbox.bin, 'bash'),
    ['--norc', '-ec', script],
    {
      cwd: sandbox.cwd,
      env: sandbox.env,
      extendEnv: false,
      stdin: 'ignore',
      reject: false,
      timeout: 110_000,
    },
  );
  return { status: exitCode, stdout, stderr };
}
