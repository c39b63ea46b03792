import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { version } from '../../src/platform/version.js';
import { claudePluginHooks } from '../../src/setup/agent-settings/hook-entries.js';
import { Project } from '../support/project.js';
import { packageRoot } from '../support/sandbox.js';

const read = (file: string) => JSON.parse(fs.readFileSync(path.join(packageRoot, 'plugin', file), 'utf8'));

test("its hooks and its version are the package's", () => {
  expect(read('hooks/hooks.json')).toEqual({ hooks: claudePluginHooks });
  expect(read('.claude-plugin/plugin.json').version).toBe(version);
});

test('its hook is silent until init has run', () => {
  const project = new Project({ gated: false });
  const [{ command }] = read('hooks/hooks.json').hooks.SessionStart[0].hooks;
  const payload = JSON.stringify({ hook_event_name: 'SessionStart', session_id: 's', cwd: project.cwd });
  expect(project.try(command, payload)).toEqual({ status: 0, stdout: '', stderr: '' });
  project.install();
  expect(project.run(command, payload)).toContain('review-gate review');
});
