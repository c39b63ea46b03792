import fs from 'node:fs';
import { checklistToInject, resumeTask, startTask, taskFilePath } from '../../src/task/index.js';
import { Sandbox } from '../support/sandbox.js';

export function taskFile(context: string) {
  return `# Pipeline Tasks — Old work\n\n## Implementation Checklist\n- [x] Old step\n\n## Context\n${context}\n`;
}

/** A real repository with one commit, and the three layers as they would be called in it. */
export class TaskSandbox extends Sandbox {
  constructor(branch = 'main') {
    super();
    this.write('plan.md', '# Cap upload retries\n- [ ] Add a limit\n');
    this.run(`git init -q -b ${branch} repo && git -C repo commit -q --allow-empty -m first`);
    this.cwd = this.path('repo');
  }

  get repository() {
    const [top, gitDir, commonDir] = this.run(
      'git rev-parse --path-format=absolute --show-toplevel --git-dir --git-common-dir',
    ).split('\n');
    return { top, gitDir, commonDir };
  }

  start(issue: string, plan: string | null = `${this.root}/plan.md`) {
    return startTask({ cwd: this.cwd, env: this.env, issue, plan: plan ?? undefined });
  }

  resume() {
    return resumeTask({ cwd: this.cwd, env: this.env });
  }

  inject() {
    return checklistToInject(this.repository, this.env);
  }

  plant(content: string | Buffer) {
    this.write(taskFilePath, content);
  }

  /** The contents of the files that were moved aside. */
  aside() {
    const folder = '.claude/pipeline-tasks.stale';
    const names = this.exists(folder) ? fs.readdirSync(this.path(folder)) : [];
    return names.map((name) => this.read(`${folder}/${name}/pipeline-tasks.md`));
  }

  override mask(text = '') {
    return super
      .mask(text)
      .replace(/stale\/[\w-]+/, 'stale/<folder>')
      .replace(/\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ/, '<time>');
  }
}
