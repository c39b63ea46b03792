import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Project } from '../support/project.js';
import { packageRoot, Sandbox } from '../support/sandbox.js';

test('a checkout of this project with core.autocrlf has hooks that run', () => {
  const sandbox = new Sandbox();
  for (const name of ['hooks', '.gitattributes']) {
    fs.cpSync(`${packageRoot}/${name}`, sandbox.path(`source/${name}`), { recursive: true });
  }
  sandbox.run('git -C source init -q; git -C source add -A; git -C source commit -qm all');
  sandbox.run('git clone -q -c core.autocrlf=true source clone');
  expect(sandbox.run(`grep -rl $'\\r' clone/hooks || echo none`)).toBe('none');
});

test.each([
  ['lacks a part', 'rm dist/mcp-server.cjs', "Cannot find module './mcp-server.cjs'"],
  ['has a part that is cut short', 'echo "f(" > dist/report-index.cjs', 'Unexpected end'],
  ['cannot answer status', 'echo "exports.x = 1" > dist/cli-status.cjs', 'not a function'],
])('init does not call the gate live if the package %s', (_, damage, reason) => {
  const project = new Project({ gated: false });
  for (const name of ['dist', 'hooks']) {
    fs.cpSync(`${packageRoot}/${name}`, project.path(`../package/${name}`), {
      recursive: true,
      filter: (file) => !file.includes('.cjs.cache'),
    });
  }
  project.run(`cd ../package; ${damage}`);
  const { status, stdout, stderr } = project.try('node ../package/dist/cli.cjs init --yes --agent none');
  expect(status).not.toBe(0);
  expect(stdout + stderr).not.toContain('The gate is live');
  expect(stdout + stderr).toMatch(new RegExp(`this clone's copy does not run: .*${reason}`));
});
