import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { type AssessOptions, assess } from '../../../src/check/assess.js';
import { withSession } from '../../../src/check/session.js';
import { prepareTools } from '../../../src/review/tools/index.js';
import { Toolbox } from '../../../src/review/tools/toolbox.js';
import { packageRoot, Sandbox } from '../../support/sandbox.js';

/** A repository whose one commit has these files, and which trusts it. */
export function repositoryOf(files: Record<string, string | Buffer>, init = '') {
  const sandbox = new Sandbox();
  sandbox.run(`git init -q ${init} repo`);
  sandbox.cwd = sandbox.path('repo');
  for (const [name, content] of Object.entries({ '.review-gate.json': '{}', ...files }))
    sandbox.write(name, content);
  commit(sandbox);
  return sandbox;
}

export function commit(sandbox: Sandbox) {
  sandbox.run('git add -A; git commit -qm work; git update-ref refs/remotes/origin/main HEAD');
}

/** A server's folder for some work. The session that made it is over. */
export async function serve(sandbox: Sandbox, options: AssessOptions = {}) {
  const folder = fs.mkdtempSync(path.join(sandbox.root, 'tools $HOME-'));
  await withSession({ cwd: sandbox.cwd, env: sandbox.env }, async (session) => {
    const tools = await prepareTools(session, await assess(session, { ...options, thorough: true }));
    tools.writeTo(folder);
  });
  return { folder, argv: [process.execPath, path.join(packageRoot, 'dist/tools.cjs'), folder] };
}

/** The tools, in this process. The text of an error starts with "error: ". */
export async function toolsOn(sandbox: Sandbox, options: AssessOptions = {}) {
  const { folder } = await serve(sandbox, options);
  const toolbox = new Toolbox(folder);
  onTestFinished(() => toolbox.close());
  async function call(name: string, input: unknown) {
    const { text, isError } = await toolbox.call(name, input);
    return (isError ? 'error: ' : '') + text;
  }
  return {
    folder,
    call,
    read: (path: string, more = {}) => call('read_file', { path, ...more }),
    search: (pattern: string, more = {}) => call('search', { pattern, ...more }),
    list: (glob?: string, more = {}) => call('list_files', { glob, ...more }),
  };
}
