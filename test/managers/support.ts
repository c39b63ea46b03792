import fs from 'node:fs';
import path from 'node:path';
import { note } from '../setup/support.js';
import { Project } from '../support/project.js';
import { findProgram } from '../support/sandbox.js';

export interface Manager {
  /** Its tracked files, given the command for each hook. */
  files: (preCommit: string, prePush: string) => Record<string, string>;
  install: string;
}

const framework = (preCommit: string, prePush: string) => {
  const hook = (id: string, command: string, stage: string) => ({
    id,
    name: id,
    entry: `sh -c '${command}'`,
    language: 'system',
    always_run: true,
    pass_filenames: false,
    stages: [stage],
  });
  const hooks = [hook('one', preCommit, 'commit'), hook('two', prePush, 'push')];
  return { '.pre-commit-config.yaml': JSON.stringify({ repos: [{ repo: 'local', hooks }] }) };
};

export const managers = {
  husky: {
    files: (preCommit, prePush) => ({ '.husky/pre-commit': preCommit, '.husky/pre-push': prePush }),
    install: 'husky',
  },
  lefthook: {
    files: (preCommit, prePush) => ({
      'lefthook.yml': JSON.stringify({
        'pre-commit': { jobs: [{ run: preCommit }] },
        'pre-push': { jobs: [{ run: prePush, use_stdin: true }] },
      }),
    }),
    install: 'lefthook install',
  },
  'simple-git-hooks': {
    files: (preCommit, prePush) => ({
      'package.json': JSON.stringify({
        'simple-git-hooks': { 'pre-commit': preCommit, 'pre-push': prePush },
      }),
    }),
    install: 'simple-git-hooks',
  },
  'pre-commit': { files: framework, install: 'pre-commit install -t pre-commit -t pre-push' },
  prek: { files: framework, install: 'prek install -t pre-commit -t pre-push' },
} satisfies Record<string, Manager>;

/** A project without the gate, with every manager on its PATH. */
export function projectWithManagers(config = {}) {
  const project = new Project({ gated: false, config });
  const fromNpm = ['husky', 'lefthook', 'lint-staged', 'prek', 'prettier', 'simple-git-hooks'];
  for (const name of [...fromNpm, 'pre-commit', 'git-lfs']) {
    const file = fromNpm.includes(name)
      ? path.join(process.env.MANAGERS_FOLDER ?? '', 'node_modules/.bin', name)
      : findProgram(name);
    fs.symlinkSync(file ?? name, path.join(project.bin, name));
  }
  return project;
}

/** A teammate commits the manager's files, and we pull them. By default its hooks note that they ran. */
export function adopt(
  project: Project,
  manager: Manager,
  preCommit = note(project, 'pre-commit'),
  prePush = note(project, 'pre-push'),
) {
  for (const [file, text] of Object.entries(manager.files(preCommit, prePush))) {
    project.write(`${project.root}/adopted/${file}`, `${text}\n`);
  }
  project.teammate(`cp -R ${project.root}/adopted/. .`);
  project.run('git merge -q origin/main');
}
