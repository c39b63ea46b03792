import path from 'node:path';
import { $, fs, type ProcessOutput } from 'zx';

const cli = path.join(import.meta.dirname, '../dist/cli.cjs');

export interface ScratchRepository {
  top: string;
  /** A clean environment, with a throwaway HOME and the built `review-gate` on PATH. */
  env: Record<string, string>;
  /** Runs a shell script at the top. It has to succeed, unless `mayFail` is set. */
  sh: (script: string, options?: { input?: string; mayFail?: boolean }) => ProcessOutput;
}

/** An empty repository under `home`, whose reviewer is the shell script `reviewer`. */
export function scratchRepository(home: string, reviewer: string): ScratchRepository {
  const [top, bin] = [path.join(home, 'project'), path.join(home, 'bin')];
  const env = { HOME: home, PATH: bin, GIT_CONFIG_NOSYSTEM: '1' };
  fs.ensureSymlinkSync(cli, path.join(bin, 'review-gate'));
  fs.outputFileSync(path.join(bin, 'reviewer'), `#!/bin/sh\n${reviewer}\n`, { mode: 0o755 });
  linkPrograms(bin);
  fs.outputFileSync(
    path.join(home, '.gitconfig'),
    '[user]\nname=You\nemail=you@example.com\n[init]\ndefaultBranch=main\n[gc]\nauto=0\n[maintenance]\nauto=false\n',
  );
  fs.outputJsonSync(path.join(top, '.review-gate.json'), { reviewer: { command: ['reviewer'] } });
  const sh: ScratchRepository['sh'] = (script, { input = '', mayFail = false } = {}) =>
    $({ sync: true, cwd: top, env, input, nothrow: mayFail, quiet: true })`sh -ec ${script}`;
  sh('git init -q');
  return { top, env, sh };
}

/** Only the first program of each name, because `init` wires its hooks for every git that it finds. */
function linkPrograms(bin: string): void {
  const taken = new Set(fs.readdirSync(bin));
  for (const folder of (process.env.PATH ?? '').split(path.delimiter).filter(fs.existsSync)) {
    for (const name of fs.readdirSync(folder).filter((found: string) => !taken.has(found))) {
      fs.symlinkSync(path.resolve(folder, name), path.join(bin, name));
      taken.add(name);
    }
  }
}
