import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';

export const packageRoot = path.join(import.meta.dirname, '../..');
export const cli = path.join(packageRoot, 'dist/cli.cjs');

// All that a test can find on its PATH, so that no agent or reviewer on this machine is ever run.
const tools =
  `awk basename bash cat chmod cp cut date dirname env expr false find git grep head kill ln ls mkdir
  mktemp mv paste printf ps readlink rm rmdir script sed seq sh sleep sort ssh-keygen stty tail tee touch tr true
  uname wc xargs yes`.split(/\s+/);

export function findProgram(name: string) {
  const found = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, name));
  return found.find((file) => fs.existsSync(file));
}

/** A scratch folder with a throwaway HOME and PATH, removed when the test ends. */
export class Sandbox {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'rg-test-')));
  readonly bin = path.join(this.root, 'bin');
  readonly env: Record<string, string> = {
    HOME: path.join(this.root, 'home'),
    TMPDIR: path.join(this.root, 'tmp'),
    PATH: this.bin,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_EDITOR: 'true',
    LC_ALL: 'C.UTF-8',
  };
  /** Where commands run and where relative paths count from. */
  cwd = this.root;

  constructor() {
    onTestFinished(() => this.remove());
    for (const folder of ['bin', 'tmp']) fs.mkdirSync(this.path(folder));
    for (const tool of tools) {
      const file = (tool === 'git' && process.env.TEST_GIT) || findProgram(tool);
      if (file) fs.symlinkSync(file, path.join(this.bin, tool));
    }
    fs.symlinkSync(process.execPath, path.join(this.bin, 'node'));
    fs.symlinkSync(cli, path.join(this.bin, 'review-gate'));
    this.write(
      'home/.gitconfig',
      '[user]\nname=Test\nemail=test@example.com\n[init]\ndefaultBranch=main\n[protocol "file"]\nallow=always\n[gc]\nauto=0\n[maintenance]\nauto=false\n',
    );
  }

  remove() {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  path(file: string) {
    return path.resolve(this.cwd, file);
  }

  write(file: string, content: string | Buffer, mode = 0o644) {
    fs.mkdirSync(path.dirname(this.path(file)), { recursive: true });
    fs.writeFileSync(this.path(file), content, { mode });
  }

  read(file: string) {
    return fs.readFileSync(this.path(file), 'utf8');
  }

  exists(file: string) {
    return fs.existsSync(this.path(file));
  }

  /** Puts a shell script on the PATH, in place of any program of that name. */
  program(name: string, script: string) {
    fs.rmSync(path.join(this.bin, name), { force: true });
    this.write(path.join(this.bin, name), `#!/bin/sh\n${script}\n`, 0o755);
  }

  /** Runs a shell script, which may fail. */
  try(script: string, input = '') {
    // Vitest's own time-out cannot end a synchronous call.
    const limits = { maxBuffer: 2 ** 30, timeout: 300_000, killSignal: 'SIGKILL' } as const;
    const options = { cwd: this.cwd, env: this.env, input, encoding: 'utf8', ...limits } as const;
    const { status, stdout, stderr } = spawnSync(
      path.join(this.bin, 'bash'),
      ['--norc', '-ec', script],
      options,
    );
    return { status, stdout, stderr };
  }

  /** Runs a shell script that has to succeed, and returns what it printed. */
  run(script: string, input = '') {
    const { status, stdout, stderr } = this.try(script, input);
    if (status !== 0) throw new Error(`\`${script}\` exited ${status}:\n${stdout}${stderr}`);
    return stdout.trimEnd();
  }

  /** The whole outcome of a script, for a snapshot, with paths and ids masked. */
  transcript(script: string, input = '') {
    const { status, stdout, stderr } = this.try(script, input);
    return this.mask(`exit ${status}\n${stdout && `stdout:\n${stdout}`}${stderr && `stderr:\n${stderr}`}`);
  }

  mask(text: string) {
    return text
      .replaceAll(this.root, '<root>')
      .replace(/(?<=scripted-reviewer)#[0-9a-f]{8}/g, '')
      .replace(/F-[0-9a-f]{8}/g, '<finding>')
      .replace(/\b[0-9a-f]{12,64}\b/g, '<id>')
      .trimEnd();
  }
}
